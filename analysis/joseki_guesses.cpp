#include "analysis/joseki_guesses.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "analysis/steps.h"
#include "analysis/verdict.h"

namespace firstmove::analysis {
namespace {

/// The tree's side has so many moves weighed. It keeps the best, and a second that is nearly as
/// good.
constexpr std::size_t kWeighed = 4;
constexpr std::size_t kKept = 2;
constexpr double kNearlyAsGood = 0.1;

struct Candidate {
  std::size_t parent = 0;
  Move move{};
  /// Whether it is kept however it looks.
  bool required = false;
  Verdict verdict{};
};

/// The chance that a side wins, with a draw as half. It is -1 if there is no forecast.
double prospect(const Verdict& verdict, Side side) {
  if (verdict.winner == Winner::draw) return 0.5;
  if (verdict.winner != Winner::unknown) return verdict.winner == winner_for(side) ? 1 : 0;
  if (!verdict.forecast) return -1;
  const Forecast& forecast = *verdict.forecast;
  return (side == Side::first ? forecast.first : forecast.second) + (forecast.draw / 2);
}

class GuessGrower {
 public:
  GuessGrower(const Game& game, Oracle& oracle, const JosekiOptions& options, Joseki& tree)
      : game_(game),
        oracle_(oracle),
        options_(options),
        repertoire_(game, options.lines),
        tree_(tree) {}

  void grow() {
    std::vector<Candidate> root{{.verdict = look_at(tree_.root().line)}};
    add_forecasts(root);
    const Verdict& verdict = root.front().verdict;
    if (!verdict.forecast) return;
    tree_.guessed = true;
    tree_.nodes.front().forecast = verdict.forecast;
    tree_.side =
        options_.side.value_or(prospect(verdict, Side::first) >= 0.5 ? Side::first : Side::second);
    for (std::size_t first = 0; first < tree_.nodes.size();) {
      std::vector<Candidate> candidates;
      for (; first < tree_.nodes.size(); ++first) add_candidates(first, candidates);
      add_forecasts(candidates);
      for (auto begin = candidates.begin(); begin != candidates.end();) {
        const auto end = std::find_if(begin, candidates.end(), [&](const Candidate& each) {
          return each.parent != begin->parent;
        });
        keep_best({std::exchange(begin, end), end});
      }
    }
  }

 private:
  Verdict look_at(const Line& line) {
    Fact fact = oracle_.glance(line);
    fact.bounds = intersect(fact.bounds, game_.limits(line.position));
    return make_verdict(game_, line, fact);
  }

  void add_forecasts(std::vector<Candidate>& candidates) const {
    std::vector<Verdict*> verdicts;
    verdicts.reserve(candidates.size());
    for (Candidate& candidate : candidates) verdicts.push_back(&candidate.verdict);
    options_.forecast(verdicts);
  }

  void add_candidates(std::size_t at, std::vector<Candidate>& candidates) {
    const JosekiNode& node = tree_.nodes[at];
    if (!node.forecast || node.same_as || node.ply == options_.plies) return;
    const Position& position = node.line.position;
    std::unordered_set<Position> seen;
    const auto add = [&](Move move, bool required) {
      const Line child = after(game_, node.line, move);
      if (!seen.insert(game_.fold(child.position).position).second) return;
      check_room(options_, tree_.nodes.size() + candidates.size(), node.ply + 1);
      candidates.push_back({at, move, required, look_at(child)});
    };
    for (const Move move : repertoire_.moves_from(position)) add(move, true);
    const bool own = game_.to_move(position) == tree_.side;
    if (!own && options_.defences == Defences::listed) return;
    if (!own && options_.defences == Defences::all) {
      for (const Move move : game_.legal_moves(position)) add(move, true);
      return;
    }
    add(node.forecast->move ? *node.forecast->move : game_.stubborn_move(position), false);
    if (!own) return;
    for (const Move move : game_.expand({position, kSlowestWin}, kWeighed - 1).moves)
      add(move, false);
  }

  /// Of the candidates of one node.
  void keep_best(std::span<Candidate> candidates) {
    const Side mover = game_.to_move(tree_.nodes[candidates.front().parent].line.position);
    const auto worth = [&](const Candidate& each) { return prospect(each.verdict, mover); };
    std::ranges::stable_sort(candidates, std::greater{}, worth);
    const double best = worth(candidates.front());
    for (std::size_t rank = 0; const Candidate& candidate : candidates) {
      const bool good =
          rank == 0 || (rank < kKept && best > 0 && worth(candidate) >= best - kNearlyAsGood);
      ++rank;
      if (good || candidate.required) add_child(candidate);
    }
  }

  void add_child(const Candidate& candidate) {
    const std::size_t at = tree_.nodes.size();
    const Verdict& verdict = candidate.verdict;
    JosekiNode node{verdict.line, candidate.parent, candidate.move,
                    tree_.nodes[candidate.parent].ply + 1, verdict.winner};
    node.unfinished = verdict.winner == Winner::unknown;
    node.forecast = verdict.forecast;
    const auto [seen, is_new] = followed_.emplace(game_.fold(node.line.position).position, at);
    if (!is_new && node.unfinished) {
      node.same_as = seen->second;
      node.image = tree_.nodes[seen->second].line.position != node.line.position;
    }
    tree_.nodes[candidate.parent].children.push_back(at);
    tree_.nodes.push_back(std::move(node));
  }

  const Game& game_;
  Oracle& oracle_;
  const JosekiOptions& options_;
  Repertoire repertoire_;
  Joseki& tree_;
  /// By folded position.
  std::unordered_map<Position, std::size_t> followed_;
};

}  // namespace

void grow_by_forecasts(const Game& game, Oracle& oracle, const JosekiOptions& options,
                       Joseki& tree) {
  GuessGrower(game, oracle, options, tree).grow();
}

}  // namespace firstmove::analysis
