#include "input/records/replay.h"

#include <fmt/core.h>

#include <utility>

#include "input/text/text.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/set_up.h"

namespace firstmove::input {

const Game& Games::named(const std::string& name) {
  if (wanted_ != nullptr && wanted_->name() == name) return *wanted_;
  std::unique_ptr<Game>& game = made_[name];
  if (!game) game = make_game(name);
  if (wanted_ == nullptr) return *game;
  if (wanted_->name() == game->name()) return *wanted_;
  throw InputError(fmt::format("the record is of {}, not {}", game->title(), wanted_->title()));
}

const Game& Games::of_family(const std::string& family) {
  const bool fits = wanted_ != nullptr && split(wanted_->name(), ':').front() == family;
  return fits ? *wanted_ : named(family);
}

Replay::Replay(const Game& game)
    : game_(game), geometry_(geometry_of(empty_board(game))), line_{game.start(), ""} {}

void Replay::play(Side side, std::string_view word) {
  if (++played_ > kMostMoves)
    throw InputError(fmt::format("a game has at most {} moves", kMostMoves));
  // Servers take a whole turn, even if its first stone has won.
  if (std::exchange(winner_, std::nullopt) == side) return;
  if (!game_.finished(line_.position) || board_) next_ = side;
  settle();
  const std::string moves = game_.literary(line_.moves);
  line_ = game_.parse(fmt::format("{} {}", moves, word), {});
  ++words_;
  if (game_.finished(line_.position)) winner_ = side;
}

void Replay::pass(Side side) {
  if (game_.traits().moves_pieces) {
    play(side, "pass");
  } else {
    next_ = side == Side::first ? Side::second : Side::first;
  }
}

void Replay::resign(Side side, std::string_view verb) {
  result_ = fmt::format("{} {}", game_.traits().sides.at(static_cast<std::size_t>(side)), verb);
}

void Replay::put(int place, std::optional<Side> stone) {
  if (!board_) board_ = game_.diagram(line_.position).value_or(Diagram{});
  board_->places.at(static_cast<std::size_t>(place)).stone = stone;
}

void Replay::comment(std::string_view text) {
  if (trimmed(text).empty()) return;
  std::string& kept = comments_[words_];
  kept += (kept.empty() ? "" : "\n") + std::string(trimmed(text));
}

void Replay::settle() {
  const std::optional<Side> side = std::exchange(next_, std::nullopt);
  std::optional<Diagram> board = std::exchange(board_, std::nullopt);
  if (!board && (!side || side == game_.to_move(line_.position) || game_.finished(line_.position)))
    return;
  if (!board) board = game_.diagram(line_.position);
  std::optional<Line> line =
      set_up(game_, board.value_or(Diagram{}), side ? std::optional(Mover{*side}) : std::nullopt);
  if (!line) throw InputError("the stones do not show who moves: add PL[B] or PL[W]");
  line_ = std::move(*line);
  words_ = line_.moves.empty() ? 0 : 1;
  for (const auto& [words, text] : std::exchange(comments_, {})) comment(text);
}

Record Replay::finish(Record record) {
  settle();
  record.game = game_.definition();
  record.moves = line_.moves;
  if (record.result.empty()) record.result = result_;
  record.comments = std::move(comments_);
  return record;
}

}  // namespace firstmove::input
