#include "input/records/replay.h"

#include <fmt/core.h>

#include <utility>

#include "input/text/text.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/set_up.h"

namespace firstmove::input {
namespace {

/// "hex:" for "hex:11x11".
std::string family_of(const std::string& game) { return game.substr(0, game.find(':')) + ':'; }

}  // namespace

RecordedGame::RecordedGame(const Game& of)
    : game(of), traits(of.traits()), empty(empty_board(of)), geometry(geometry_of(empty)) {
  for (int place = 0; const BoardGeometry::Spot& spot : geometry.spots) places[spot.name] = place++;
  if (const std::optional<Placement> placement = of.placement())
    turns = {.first_turn = placement->first_turn, .turn = placement->turn};
}

std::optional<int> RecordedGame::place_named(std::string_view name) const {
  const auto found = places.find(name);
  return found == places.end() ? std::nullopt : std::optional(found->second);
}

const RecordedGame& Games::named(const std::string& name) {
  Entry& entry = made_[name];
  if (entry.recorded) return *entry.recorded;
  if (wanted_ != nullptr && wanted_->name() == name) return entry.recorded.emplace(*wanted_);
  if (!entry.game) entry.game = make_game(name);
  if (wanted_ == nullptr) return entry.recorded.emplace(*entry.game);
  if (wanted_->name() == entry.game->name()) return entry.recorded.emplace(*wanted_);
  if (sizes_ == Sizes::any && family_of(entry.game->name()) == family_of(wanted_->name()))
    return entry.recorded.emplace(*entry.game);
  throw InputError(
      fmt::format("the record is of {}, not {}", entry.game->title(), wanted_->title()));
}

const RecordedGame& Games::of_family(const std::string& usual, const std::string& size) {
  const std::string family = family_of(usual);
  if (!size.empty()) return named(family + size);
  return named(wanted_ != nullptr && wanted_->name().starts_with(family) ? wanted_->name() : usual);
}

const RecordedGame& Games::gomoku(std::string_view size) {
  return named(fmt::format("connect:{}:k=5:p=1:q=1", size));
}

void Games::shrink() {
  constexpr std::size_t kMostGames = 32;
  if (made_.size() > kMostGames) made_.clear();
}

Replay::Replay(const RecordedGame& game, std::size_t& line)
    : recorded_(game), game_(game.game), file_line_(line), line_{game_.start(), ""} {}

Side Replay::to_move() const {
  if (queueing_) return recorded_.turns.mover(static_cast<int>(queue_.size()));
  return next_.value_or(game_.to_move(line_.position));
}

void Replay::play(Side side, std::string_view word) {
  if (++played_ > kMostMoves)
    throw InputError(fmt::format("a game has at most {} moves", kMostMoves));
  if (queueing_ && side == to_move()) {
    queue_.push_back({side, std::string(word), file_line_});
    ++words_;
  } else {
    flush();
    step(side, word);
  }
}

void Replay::flush() {
  if (!std::exchange(queueing_, false) || queue_.empty()) return;
  std::string moves;
  for (const Queued& move : queue_) moves.append(move.word) += ' ';
  try {
    Line line = game_.parse(moves, {});
    // A word that is not one move would have given the later ones to the wrong side.
    if (words_of(game_.literary(line.moves)).size() == queue_.size()) {
      line_ = std::move(line);
      if (game_.finished(line_.position)) winner_ = queue_.back().side;
      return;
    }
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the steps below name the move.
  }
  const std::size_t line = file_line_;
  words_ = 0;
  for (const Queued& move : queue_) {
    file_line_ = move.line;
    step(move.side, move.word);
  }
  file_line_ = line;
}

void Replay::step(Side side, std::string_view word) {
  // Servers take a whole turn, even if its first stone has won.
  if (std::exchange(winner_, std::nullopt) == side) return;
  if (!game_.finished(line_.position) || board_) next_ = side;
  settle();
  line_ = game_.parse(fmt::format("{} {}", game_.literary(line_.moves), word), {});
  if (words_of(game_.literary(line_.moves)).size() != ++words_)
    throw InputError(fmt::format("'{}' is not one move", excerpt(word)));
  if (game_.finished(line_.position)) winner_ = side;
}

void Replay::pass(Side side) {
  if (recorded_.traits.moves_pieces) {
    play(side, "pass");
  } else {
    ++played_;
    give_turn(side == Side::first ? Side::second : Side::first);
  }
}

void Replay::resign(Side side, std::string_view verb) {
  result_ = fmt::format("{} {}", recorded_.traits.sides.at(static_cast<std::size_t>(side)), verb);
}

void Replay::put(int place, std::optional<Side> stone) {
  flush();
  if (!board_) board_ = game_.diagram(line_.position).value_or(Diagram{});
  board_->places.at(static_cast<std::size_t>(place)).stone = stone;
}

void Replay::start_from(std::string_view word) {
  flush();
  line_ = game_.parse(word, {});
  words_ = line_.moves.empty() ? 0 : 1;
}

void Replay::give_turn(Side side) {
  flush();
  next_ = side;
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

Record Replay::finish(Record record, std::optional<Side> after_set_up) {
  flush();
  if (board_ && !next_) next_ = after_set_up;
  settle();
  record.moves_left_out = played_ + (set_up_in(line_.moves).empty() ? 0 : 1) - words_;
  record.game = game_.definition();
  record.moves = std::move(line_.moves);
  record.position = std::move(line_.position);
  if (record.result.empty()) record.result = result_;
  record.comments = std::move(comments_);
  return record;
}

}  // namespace firstmove::input
