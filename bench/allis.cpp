// Measures Allis's rules, and holds them to the solver.
//
//     firstmove_allis check [POSITIONS [SEED]]
//     firstmove_allis trees
//
// `check` looks for sets in random positions with no help from the solver, compares what they show
// with its values, and plays each out against random, perfect and every opposition. The exit code
// is 1 if any fails. `trees` finds the smallest search trees whose leaves the rules close for the
// second player.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <iostream>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "bench/allis_trees.h"
#include "bench/program.h"
#include "solver/core/error.h"
#include "solver/games/connect4/allis/follower.h"
#include "solver/games/connect4/allis/names.h"
#include "solver/games/connect4/allis/threats.h"
#include "solver/registry.h"
#include "solver/sample.h"
#include "solver/solve.h"

namespace firstmove::connect4::allis {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::array<Shape, 8> kSizes{
    {{6, 4}, {7, 4}, {5, 6}, {6, 6}, {7, 6}, {9, 6}, {6, 8}, {7, 8}}};
/// The stages of a game, by their fewest empty cells. The first has at most `kMostEmpty`.
constexpr std::array kStages{25, 15, 5};
constexpr int kMostEmpty = 34;

struct Share {
  int positions = 0;
  /// Those with a set that shows the win, or the second player's half of the draw.
  int wins = 0;
  int draws = 0;
  /// Won positions with a set that shows only a draw.
  int short_of_win = 0;
  int gave_up = 0;
  int allen_right = 0;

  [[nodiscard]] double percent(int part) const { return 100.0 * part / std::max(positions, 1); }
};

struct Totals {
  Share share;
  int contradictions = 0;
  int play_outs = 0;
  int failed_play_outs = 0;
  std::map<std::string, int> uses;
  std::vector<double> seconds;
};

/// The most that the rules show, as `explain` looks for it when the solver has no answer.
FoundSet best_set(const Groups& groups, const Board& board) {
  Existence existence = Existence::none;
  for (const auto& [side, objective] :
       {std::pair{Side::first, Objective::win}, std::pair{Side::second, Objective::win},
        std::pair{Side::second, Objective::draw}}) {
    Budget budget(kUsualBudget);
    FoundSet found = find_set(groups, board, side, objective, budget);
    if (found.existence == Existence::found) return found;
    existence = std::max(existence, found.existence);
  }
  return {existence};
}

class Checker {
 public:
  Checker(Shape shape, std::uint64_t seed, Totals& totals)
      : game_(firstmove::make_game(name_of(shape))),
        groups_(shape),
        solver_(game_->make_solver({})),
        sampler_(*game_, seed),
        random_(seed),
        totals_(totals) {}

  void check_one() {
    const int cells = groups_.rules().shape().cells();
    Line line;
    Board board;
    do {
      line = sampler_.next(std::max(cells - kMostEmpty, 2), cells - kStages.back());
      board = groups_.rules().decode(line.position);
    } while (groups_.winning_cell(board) != 0);

    const auto start = Clock::now();
    const FoundSet found = best_set(groups_, board);
    totals_.seconds.push_back(std::chrono::duration<double>(Clock::now() - start).count());
    const Winner winner = winner_of(solved(board, Precision::value).bounds, to_move(board));
    const bool has_set = found.existence == Existence::found;
    const bool wins = has_set && found.set.shows() == Objective::win;
    const auto stage =
        std::ranges::count_if(kStages, [&](int least) { return cells - board.ply < least; });
    for (Share* share : {&stages_.at(stage), &totals_.share}) {
      ++share->positions;
      share->wins += wins ? 1 : 0;
      share->draws += has_set && winner == Winner::draw ? 1 : 0;
      share->short_of_win += has_set && !wins && winner != Winner::draw ? 1 : 0;
      share->gave_up += found.existence == Existence::gave_up ? 1 : 0;
      share->allen_right += count_threats(groups_, board).verdict == winner ? 1 : 0;
    }
    if (has_set) check_set(found.set, winner, line);
  }

  void print_row() const {
    fmt::print("| {} |", game_->name());
    for (const Share& share : stages_) {
      fmt::print(" {:.1f}% + {:.1f}% of {} |", share.percent(share.wins),
                 share.percent(share.draws), share.positions);
    }
    std::cout << '\n' << std::flush;
  }

 private:
  Fact solved(const Board& board, Precision precision) {
    return solve(*game_, *solver_, groups_.rules().encode(board), precision);
  }

  static bool keeps_promise(const RuleSet& set, Winner winner) {
    return winner == winner_for(set.controller()) ||
           (winner == Winner::draw && set.shows() == Objective::draw);
  }

  void check_set(const RuleSet& set, Winner winner, const Line& line) {
    const auto report = [&](int& count, std::string_view what) {
      ++count;
      fmt::print("{} after {}: {}\n", game_->name(), line.moves, what);
    };
    const Winner after = winner_of(solved(set.board, Precision::value).bounds, to_move(set.board));
    if (!keeps_promise(set, winner) || !keeps_promise(set, after)) {
      report(totals_.contradictions, "the solver contradicts the rules");
    }
    for (const bool perfect : {false, true}) {
      ++totals_.play_outs;
      if (!keeps_promise(set, play_out(set, perfect))) {
        report(totals_.failed_play_outs, "the set was beaten");
      }
    }
    Seen seen;
    ++totals_.play_outs;
    if (!always_keeps_promise(set, Follower(groups_, set), seen)) {
      report(totals_.failed_play_outs, "some line beats the set");
    }
    for (const Instance& each : set.instances) ++totals_.uses[std::string(title_of(each.rule))];
    if (set.asset)
      ++totals_.uses[set.asset->is_combination() ? "threat combination" : "odd threat"];
  }

  [[nodiscard]] Winner result(const Board& end) const {
    return groups_.rules().won(end) ? winner_for(other(to_move(end))) : Winner::draw;
  }

  using Seen = std::map<std::pair<Cells, Cells>, std::vector<Follower>>;

  bool always_keeps_promise(const RuleSet& set, const Follower& follower, Seen& seen) const {
    const Board& board = follower.board();
    if (groups_.rules().finished(board)) return keeps_promise(set, result(board));
    std::vector<Follower>& alike = seen[{board.mover, board.filled}];
    if (std::ranges::find(alike, follower) != alike.end()) return true;
    alike.push_back(follower);
    for (const Cells move : Each{groups_.playable(board)}) {
      Follower next = follower;
      next.answer(move);
      if (!always_keeps_promise(set, next, seen)) return false;
    }
    return true;
  }

  /// Perfect opposition plays for the exact score.
  Winner play_out(const RuleSet& set, bool perfect) {
    const Rules& rules = groups_.rules();
    Follower follower(groups_, set);
    while (!rules.finished(follower.board())) {
      const Board& board = follower.board();
      const std::vector<Move> moves = game_->legal_moves(rules.encode(board));
      Move move = moves[random_() % moves.size()];
      if (perfect) move = solved(board, Precision::exact).move.value_or(move);
      const int column = static_cast<int>(move);
      follower.answer(rules.cell(column, rules.height(board, column)));
    }
    return result(follower.board());
  }

  std::unique_ptr<Game> game_;
  Groups groups_;
  std::unique_ptr<Solver> solver_;
  Sampler sampler_;
  std::mt19937_64 random_;
  Totals& totals_;
  std::array<Share, kStages.size()> stages_{};
};

bool check(int positions, std::uint64_t seed) {
  Totals totals;
  fmt::print("Wins shown + draws half shown, by empty cells:\n\n");
  fmt::print("| Board | 34 to 25 | 24 to 15 | 14 to 5 |\n|---|---|---|---|\n");
  const int each = std::max(positions / static_cast<int>(kSizes.size()), 1);
  for (const Shape shape : kSizes) {
    Checker checker(shape, seed, totals);
    for (int done = 0; done < each; ++done) checker.check_one();
    checker.print_row();
  }
  const Share& all = totals.share;
  fmt::print(
      "\n{} positions: {} wins shown, {} draws half shown, {} wins shown only as draws, {} given "
      "up.\n{} contradictions. {} play-outs, of which {} failed.\n",
      all.positions, all.wins, all.draws, all.short_of_win, all.gave_up, totals.contradictions,
      totals.play_outs, totals.failed_play_outs);
  for (const auto& [name, uses] : totals.uses) fmt::print("  {} {}\n", name, uses);
  std::ranges::sort(totals.seconds);
  fmt::print("The search for a set: median {:.3f} ms, longest {:.1f} ms.\n",
             1e3 * totals.seconds[totals.seconds.size() / 2], 1e3 * totals.seconds.back());
  fmt::print("Allen's rule of thumb is right in {:.1f}%.\n", all.percent(all.allen_right));
  return totals.contradictions + totals.failed_play_outs == 0;
}

bool trees() {
  constexpr int kMostLeaves = 200;
  std::vector<std::pair<Shape, std::string>> claims{
      {{6, 4}, ""}, {{6, 6}, ""}, {{6, 8}, ""}, {{7, 4}, ""}};
  for (const char* move : {"1", "2", "3", "5", "6", "7"}) claims.emplace_back(Shape{}, move);
  fmt::print("| Board | After | Leaves | Moves |\n|---|---|---|---|\n");
  bool all_found = true;
  for (const auto& [shape, moves] : claims) {
    const std::optional<Tree> tree = TreeFinder(shape).smallest(moves, kMostLeaves);
    all_found = all_found && tree;
    fmt::print("| {} | {} | {} | {} |\n", name_of(shape), moves, tree ? tree->leaves : 0,
               tree ? tree->text : "no tree was found");
  }
  return all_found;
}

}  // namespace
}  // namespace firstmove::connect4::allis

bool firstmove::run_benchmark(const std::vector<std::string>& words) {
  if (words.size() == 2 && words[1] == "trees") return connect4::allis::trees();
  if (words.size() < 2 || words[1] != "check")
    throw InputError("usage: firstmove_allis check [POSITIONS [SEED]] | trees");
  return connect4::allis::check(words.size() > 2 ? std::stoi(words[2]) : 100000,
                                words.size() > 3 ? std::stoull(words[3]) : 1);
}
