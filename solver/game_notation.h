// How a game's moves and boards are read, written and drawn.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/board/diagram.h"
#include "solver/core/fact.h"

namespace firstmove {

/// The user's choices in reading moves.
struct Notation {
  /// Numbered moves count from 0.
  bool zero_based = false;
};

/// Whose turn it is.
struct Mover {
  Side side = Side::first;
  /// The stones that remain of a turn that is partly made. Otherwise 0.
  int left = 0;
};

/// A position with the moves that led to it, in plain notation.
struct Line {
  Position position;
  std::string moves;
};

/// *Plain notation* is the one form of moves that the program writes. A game may read other forms.
class GameNotation {
 public:
  virtual ~GameNotation() = default;

  /// The canonical name, under which the store keeps this game's facts.
  [[nodiscard]] virtual const std::string& name() const = 0;
  /// The name to show to people.
  [[nodiscard]] virtual std::string title() const { return name(); }

  // Moves.

  /// The first word may set up a board (set_up.h). Throws InputError, naming the move at fault.
  [[nodiscard]] virtual Line parse(std::string_view moves, Notation notation) const = 0;
  [[nodiscard]] virtual std::string move_text(Move move) const = 0;
  /// The plain notation of `moves` followed by `move`.
  [[nodiscard]] virtual std::string append(std::string_view moves, Move move) const = 0;
  /// Some moves that lead to a folded, unfinished position, in plain notation.
  [[nodiscard]] virtual std::string moves_to(const Position& position) const = 0;
  /// Turns plain notation into the notation of the game's literature, with a word for each stone.
  [[nodiscard]] virtual std::string literary(std::string_view moves) const = 0;

  // Boards.

  /// The board as lines of text, with X for the first player and O for the second.
  [[nodiscard]] virtual std::string draw(const Position& position) const = 0;
  /// The board, if it can be drawn.
  [[nodiscard]] virtual std::optional<Diagram> diagram(const Position& /*position*/) const {
    return std::nullopt;
  }
  /// The position that a board shows, or nothing if the mover is not given and does not follow from
  /// the stones. Throws InputError if the rules allow no such position.
  [[nodiscard]] virtual std::optional<Position> arrange(const Diagram& board,
                                                        std::optional<Mover> mover) const;
  /// Where a move's stones lie on the diagram, with an entry for each symmetric move that it is
  /// listed for.
  [[nodiscard]] virtual std::vector<Places> places(const Position& /*position*/, Move move) const {
    return {{static_cast<int>(move)}};
  }
};

}  // namespace firstmove
