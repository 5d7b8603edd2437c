#include "solver/games/connect4/allis/explain.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "solver/games/connect4/allis/follower.h"
#include "solver/games/connect4/allis/names.h"
#include "solver/games/connect4/allis/set_wording.h"
#include "solver/games/connect4/allis/threat_wording.h"
#include "solver/games/connect4/notation.h"

namespace firstmove::connect4::allis {
namespace {

constexpr const char* kColours = "X is red, and O is yellow.";

/// What the rules make of one position.
struct Reason {
  Board board{};
  /// A move that wins at once.
  Cells win = 0;
  FoundSet found{};
  /// Whether a search for a better set than `found` gave up.
  bool gave_up = false;

  [[nodiscard]] bool has_set() const { return found.existence == Existence::found; }
  [[nodiscard]] bool exists() const { return win != 0 || has_set(); }
  [[nodiscard]] bool wins() const {
    return win != 0 || (has_set() && found.set.shows() == Objective::win);
  }
  [[nodiscard]] Cells move() const { return has_set() ? found.set.opening : win; }

  [[nodiscard]] std::string name() const {
    if (win != 0) return "not_needed";
    if (has_set()) return wins() ? "win" : "draw";
    return gave_up ? "gave_up" : "none";
  }

  /// For the side to move.
  [[nodiscard]] Interval bounds() const {
    if (!exists()) return {};
    const Interval least{wins() ? kSlowestWin : kDraw, kHighestScore};
    return move() != 0 ? least : across(Turn::passes, least);
  }
};

class Explaining {
 public:
  Explaining(const Game& game, Shape shape, const Fact& fact, const Ask& ask, StopToken stop,
             Work budget)
      : game_(game),
        groups_(shape),
        fact_(fact),
        ask_(ask),
        stop_(stop),
        budget_(budget),
        start_(groups_.rules().decode(fact.position)),
        winner_(winner_of(fact.bounds, to_move(start_))),
        controller_(winner_ == Winner::first ? Side::first : Side::second) {}

  Explanation run() && {
    out_.diagram = diagram_of(groups_.rules(), start_);
    out_.picture_key = kColours;
    describe_threats(groups_, start_, winner_, out_);
    const Reason here = reason_at_start();
    out_.bounds = here.bounds();
    if (here.move() != 0) out_.move = move_of(here.move());
    Description description = describe(here);
    if (here.exists()) {
      out_.diagram = std::move(description.diagram);
      out_.text_key = std::move(description.text_key);
      say(description.sentences);
    }
    add_fields("", here, std::move(description));

    const bool enough = winner_ == Winner::draw ? here.exists() : here.wins();
    if (!enough) say({shortfall(here)});
    std::optional<Reason> last;
    if (enough) {
      last = here;
    } else if (winner_ != Winner::unknown) {
      last = follow_main_line();
    }
    if (last && winner_ == Winner::draw) {
      (out_.sequels.empty() ? out_.sentences : out_.sequels.back().sentences)
          .emplace_back(
              "That is half of the draw. The other half, that O cannot win, rests on the search.");
    }
    if (last && play_out(*last)) out_.main_line = line_;
    if (here.has_set() || (last && last->has_set())) {
      out_.picture_key +=
          " Labels mark the cells of each rule, and shaded cells are claimed. Ringed stones are in "
          "a group that a rule rests on.";
    }
    return std::move(out_);
  }

 private:
  [[nodiscard]] Move move_of(Cells cell) const {
    return static_cast<Move>(groups_.column_of(cell));
  }
  [[nodiscard]] Cells cell_of(const Board& board, Move move) const {
    const int column = static_cast<int>(move);
    return groups_.rules().cell(column, groups_.rules().height(board, column));
  }
  [[nodiscard]] Objective objective() const {
    return winner_ == Winner::draw ? Objective::draw : Objective::win;
  }

  void say(const Words& sentences) {
    out_.sentences.insert(out_.sentences.end(), sentences.begin(), sentences.end());
  }

  /// A move that keeps the result, or none if the search was stopped.
  [[nodiscard]] Cells best_move(const Board& board) const {
    if (winner_ == winner_for(other(to_move(board)))) return resisting_move(board);
    const Fact fact = board.ply == start_.ply ? fact_ : ask_(groups_.rules().encode(board));
    if (!fact.bounds.settles(Precision::value)) return 0;
    if (fact.move) return cell_of(board, *fact.move);
    // A fact needs no move only where every move will do.
    const bool any =
        !game_.finished(fact.position) && fact.bounds.lo == game_.limits(fact.position).lo;
    return any ? resisting_move(board) : 0;
  }

  [[nodiscard]] Cells resisting_move(const Board& board) const {
    return cell_of(board, game_.stubborn_move(groups_.rules().encode(board)));
  }

  void look(Reason& reason, Side controller, Objective objective, Cells first_try = 0) const {
    if (reason.exists()) return;
    Budget budget(budget_, stop_);
    reason.found = find_set(groups_, reason.board, controller, objective, budget, first_try);
    reason.gave_up = reason.gave_up || reason.found.existence == Existence::gave_up;
  }

  [[nodiscard]] Reason reason_at_start() const {
    Reason reason{start_, groups_.winning_cell(start_)};
    if (winner_ == Winner::unknown) {
      look(reason, Side::first, Objective::win);
      look(reason, Side::second, Objective::win);
      look(reason, Side::second, Objective::draw);
      return reason;
    }
    const Cells best = to_move(start_) == controller_ ? best_move(start_) : 0;
    look(reason, controller_, objective(), best);
    if (reason.exists() || winner_ != Winner::second) return reason;
    // A set that only draws must not start with a move that gives the win away.
    Reason drawing{best != 0 ? groups_.play(start_, best) : start_};
    look(drawing, Side::second, Objective::draw);
    if (!drawing.has_set()) return reason;
    reason.found = std::move(drawing.found);
    reason.found.set.opening = best;
    return reason;
  }

  [[nodiscard]] Description describe(const Reason& reason) const {
    if (reason.win != 0) return describe_win(groups_, reason.board, reason.win);
    return reason.has_set() ? allis::describe(groups_, reason.found.set) : Description{};
  }

  void add_fields(const std::string& prefix, const Reason& reason, Description description) {
    out_.fields.push_back({prefix + "set", reason.name()});
    if (!reason.exists()) return;
    const Side controller = reason.win != 0 ? to_move(reason.board) : reason.found.set.controller();
    out_.fields.push_back({prefix + "controller", std::string(name_of(controller))});
    if (reason.move() != 0) {
      out_.fields.push_back({prefix + "opening", game_.move_text(move_of(reason.move()))});
    }
    out_.fields.push_back({prefix + "rules", std::move(description.rules)});
  }

  [[nodiscard]] std::string shortfall(const Reason& here) const {
    std::string goal = winner_ == Winner::draw ? "O's draw" : letter_of(controller_) + "'s win";
    if (winner_ == Winner::unknown) goal = here.exists() ? "a win" : "a win or a draw";
    const std::string lead = here.exists() ? "This set shows no more than that. " : "";
    if (here.gave_up) {
      return lead + "The search for a set of Allis's rules that shows " + goal + " gave up here.";
    }
    const bool any_move = winner_ != Winner::unknown && to_move(start_) == controller_;
    return lead + "No set of Allis's rules shows " + goal +
           (any_move ? " after any move here." : " here.");
  }

  /// Plays on to where the rules show the result, and adds that position as a sequel.
  std::optional<Reason> follow_main_line() {
    Reason reason{start_};
    Words cells;
    Words moves;
    // A look before the controller's move covers the position after it too.
    for (Cells best = best_move(start_); !reason.exists();) {
      if (best == 0 || groups_.rules().finished(reason.board)) {
        say({"The main line was stopped before a position that has one."});
        return std::nullopt;
      }
      line_.push_back(move_of(best));
      moves.push_back(game_.move_text(line_.back()));
      cells.push_back(allen_name(reason.board, best));
      const Board board = groups_.play(reason.board, best);
      reason = {board, groups_.winning_cell(board)};
      if (to_move(board) == controller_) look(reason, controller_, objective());
      if (!reason.exists()) best = best_move(board);
    }
    say({(reason.has_set() ? "The main line leads to a position that has one: "
                           : "None was found on the main line either, where direct threats win: ") +
         joined(cells) + "."});
    Description description = describe(reason);
    const std::string plies =
        std::to_string(moves.size()) + (moves.size() == 1 ? " ply" : " plies");
    out_.sequels.push_back({plies + " later", std::move(description.diagram),
                            std::move(description.text_key), std::move(description.sentences)});
    out_.fields.push_back({"later_moves", std::move(moves)});
    add_fields("later_", reason, std::move(description));
    return reason;
  }

  /// The first player's moves are in capitals.
  [[nodiscard]] std::string allen_name(const Board& board, Cells cell) const {
    std::string name = cells_text(groups_, cell);
    if (to_move(board) == Side::first) name.front() = static_cast<char>(name.front() - 'a' + 'A');
    return name;
  }

  /// Adds the rest of the game to the line, and returns whether it came to the end.
  bool play_out(const Reason& reason) {
    if (reason.move() != 0) line_.push_back(move_of(reason.move()));
    if (reason.win != 0) return true;
    for (Follower follower(groups_, reason.found.set);
         !groups_.rules().finished(follower.board());) {
      const Board& board = follower.board();
      const Cells move = reason.wins() ? resisting_move(board) : best_move(board);
      if (move == 0) return false;
      line_.push_back(move_of(move));
      if (const Cells answer = follower.answer(move)) line_.push_back(move_of(answer));
    }
    return true;
  }

  const Game& game_;
  Groups groups_;
  const Fact& fact_;
  const Ask& ask_;
  StopToken stop_;
  Work budget_;
  Board start_;
  Winner winner_;
  /// The side whose set would show the result.
  Side controller_;
  std::vector<Move> line_;
  Explanation out_;
};

}  // namespace

Explanation explain(const Game& game, Shape shape, const Fact& fact, const Ask& ask, StopToken stop,
                    Work budget) {
  const bool over = game.finished(fact.position);
  if (applies_to(shape) && !over) return Explaining(game, shape, fact, ask, stop, budget).run();
  const Rules rules(shape);
  Explanation out{.diagram = diagram_of(rules, rules.decode(fact.position)),
                  .picture_key = kColours};
  out.fields.push_back({"set", over ? "not_needed" : "not_applicable"});
  if (!over) {
    out.sentences.emplace_back(
        "Allis's rules and Allen's threats are for four in a line on a board of even height, so "
        "they say nothing about this one.");
  }
  return out;
}

}  // namespace firstmove::connect4::allis
