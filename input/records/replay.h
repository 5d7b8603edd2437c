// Plays a record's moves, whatever their format, and keeps the line that they make.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "input/records/record.h"
#include "solver/board/board_geometry.h"

namespace firstmove::input {

/// Makes each game once, and holds records to the one that was asked for.
class Games {
 public:
  explicit Games(const Game* wanted) : wanted_(wanted) {}

  /// It may be null.
  [[nodiscard]] const Game* wanted() const { return wanted_; }
  /// Throws InputError.
  const Game& named(const std::string& name);
  /// For a record that gives no size: the wanted game if it is of this family, or else the usual
  /// one.
  const Game& of_family(const std::string& family);

 private:
  const Game* wanted_;
  std::map<std::string, std::unique_ptr<Game>> made_;
};

/// Whatever is against the rules throws InputError.
class Replay {
 public:
  explicit Replay(const Game& game);

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] const BoardGeometry& geometry() const { return geometry_; }
  [[nodiscard]] Side to_move() const { return next_.value_or(game_.to_move(line_.position)); }

  /// One word of the game's notation. If it is not that side's turn, the line starts anew from the
  /// board as it is.
  void play(Side side, std::string_view word);
  void pass(Side side);
  void resign(Side side, std::string_view verb);
  /// Sets a stone up, or takes one away.
  void put(int place, std::optional<Side> stone);
  void give_turn(Side side) { next_ = side; }
  void comment(std::string_view text);

  /// With the game, the moves and what else it has been told.
  Record finish(Record record);

 private:
  /// Makes the stones that were put, and the turn that was given, the start of the line.
  void settle();

  const Game& game_;
  BoardGeometry geometry_;
  Line line_;
  std::size_t words_ = 0;
  std::size_t played_ = 0;
  std::optional<Diagram> board_;
  std::optional<Side> next_;
  /// Who has just won, if the rest of that turn may still follow.
  std::optional<Side> winner_;
  std::string result_;
  std::map<std::size_t, std::string> comments_;
};

}  // namespace firstmove::input
