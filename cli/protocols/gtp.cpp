// The Go Text Protocol for any game, with moves in the game's own notation. Black moves first.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>
#include <utility>

#include "analysis/steps.h"
#include "cli/protocols/gtp_dialect.h"
#include "input/text/text.h"
#include "report/formats/phrases.h"
#include "solver/core/error.h"

namespace firstmove::cli {
namespace {

constexpr std::size_t kAny = std::numeric_limits<std::size_t>::max();

std::string_view word_for(Winner winner) {
  if (winner == Winner::first) return "black";
  return winner == Winner::second ? "white" : name_of(winner);
}

class Gtp final : public GtpDialect {
 public:
  Gtp(const Game& game, EngineBackend& backend, std::optional<double> seconds)
      : game_(game), backend_(backend), seconds_(seconds) {
    clear_board({});
    add({"clear_board"}, &Gtp::clear_board);
    add({"position", "[MOVES]", 0, kAny}, &Gtp::set_position);
    add({"play", "COLOUR MOVE", 2, kAny}, &Gtp::play);
    add({"undo"}, &Gtp::undo);
    add({"showboard"}, &Gtp::showboard);
    add({"all_legal_moves"}, &Gtp::all_legal_moves);
    add({"final_score"}, &Gtp::final_score);
    add({"genmove", "[COLOUR]", 0, 1}, &Gtp::genmove);
    add({"reg_genmove", "[COLOUR]", 0, 1}, &Gtp::choose);
    add({"solve"}, &Gtp::solve);
    add({"move_results"}, &Gtp::move_results);
  }

 private:
  [[nodiscard]] const Line& line() const { return lines_.back(); }

  /// Throws InputError unless the side that `words` begin with, if any, may move.
  void check_turn(Words words) const {
    if (game_.finished(line().position)) throw InputError("the game is over");
    const Side side = game_.to_move(line().position);
    if (!words.empty() && side_named(words.front()) != side)
      throw InputError(fmt::format("it is {}'s move", word_for(winner_for(side))));
  }

  void append(Line next) {
    if (lines_.size() > kMostMoves) throw InputError("the game is too long");
    lines_.push_back(std::move(next));
  }

  Move chosen_move(Words words) {
    check_turn(words);
    return backend_.choose(game_, line().position, seconds_.value_or(kSecondsToMove)).move;
  }

  /// "black 3", or with no score "black".
  static std::string outcome(Winner winner, std::optional<Score> score) {
    return score ? fmt::format("{} {}", word_for(winner), score->value())
                 : std::string(word_for(winner));
  }

  // NOLINTBEGIN(readability-make-member-function-const): `add` needs one signature for all of
  // these.
  std::string clear_board(Words /*words*/) {
    lines_ = {{game_.start(), ""}};
    return "";
  }

  std::string set_position(Words words) {
    const std::string moves = fmt::format("{}", fmt::join(words, " "));
    lines_ = analysis::steps_of(game_, game_.parse(moves, {}));
    return "";
  }

  std::string play(Words words) {
    const std::string text = fmt::format("{}", fmt::join(words.subspan(1), " "));
    if (text == "resign") return "";
    check_turn(words);
    const std::optional<Move> move = game_.parse_move(line(), text);
    if (!move) throw InputError(fmt::format("illegal move '{}'", input::excerpt(text)));
    append(analysis::after(game_, line(), *move));
    return "";
  }

  std::string undo(Words /*words*/) {
    if (lines_.size() == 1) throw InputError("cannot undo");
    lines_.pop_back();
    return "";
  }

  std::string showboard(Words /*words*/) { return as_reply(game_.draw(line().position)); }

  std::string all_legal_moves(Words /*words*/) {
    return report::moves_cell(game_, game_.legal_moves(line().position));
  }

  std::string final_score(Words /*words*/) {
    const Position& position = line().position;
    if (!game_.finished(position)) throw InputError("cannot score");
    const Winner winner = winner_of(game_.limits(position), game_.to_move(position));
    if (winner == Winner::draw) return "0";
    return winner == Winner::first ? "B+" : "W+";
  }

  std::string choose(Words words) { return game_.move_text(chosen_move(words)); }

  std::string genmove(Words words) {
    const Move move = chosen_move(words);
    append(analysis::after(game_, line(), move));
    return game_.move_text(move);
  }

  std::string solve(Words /*words*/) {
    const analysis::Verdict verdict =
        backend_.judge(game_, {line(), false, seconds_, Precision::exact});
    return outcome(verdict.winner, verdict.score);
  }

  std::string move_results(Words /*words*/) {
    std::string text;
    for (const analysis::MoveResult& result :
         backend_.judge(game_, {line(), true, seconds_, Precision::exact}).results) {
      text += fmt::format("\n{}: {}", game_.move_text(result.move),
                          outcome(result.winner, result.score));
    }
    return text;
  }
  // NOLINTEND(readability-make-member-function-const)

  const Game& game_;
  EngineBackend& backend_;
  std::optional<double> seconds_;
  /// The start, and the line after each move.
  std::vector<Line> lines_;
};

}  // namespace

std::unique_ptr<Protocol> make_gtp(const Game& game, EngineBackend& backend,
                                   std::optional<double> seconds) {
  return std::make_unique<Gtp>(game, backend, seconds);
}

}  // namespace firstmove::cli
