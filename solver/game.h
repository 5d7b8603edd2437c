// A game, as the coordinator, the store and the analysis see it. Code that needs only its rules,
// its notation or its search takes that interface instead.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "solver/explainer.h"
#include "solver/game_notation.h"
#include "solver/game_rules.h"
#include "solver/game_search.h"
#include "solver/player.h"

namespace firstmove {

class Certifier;

/// The SGF that this game's usual programs read. A node has one stone.
struct Sgf {
  enum class Points : std::uint8_t {
    /// Two small letters, with the rows counted from the top.
    go,
    /// Two capitals, with the rows counted from the bottom.
    capitals,
    /// As in our notation.
    names,
  };

  /// The GM property. The default is Gomoku, whose viewers show any game of stones in a row.
  int game = 4;
  Points points = Points::go;
};

/// What the output must know of a game.
struct Traits {
  /// Whether a score says more than who wins.
  bool scores = true;
  bool draws = true;
  /// Whether it is usual to let the second player take over the first move.
  bool swap_rule = false;
  /// Whether a main line is short and quick to find, so that the text shows one by default.
  bool main_line = false;
  /// By side: its name, and what it plays for if a board does not show that.
  std::array<std::string_view, 2> sides{"first player", "second player"};
  std::array<std::string_view, 2> aims{};
  Sgf sgf{};
  /// Whether a move takes a piece from its first place to its second, and adds none.
  bool moves_pieces = false;
  /// Whether a position may follow itself. Endless play is a draw.
  bool repeats = false;
};

/// One game at one size. It is immutable, so threads may share it.
class Game : public GameRules, public GameNotation, public GameSearch {
 public:
  /// The text from which `make_game` makes this game again, on any machine.
  [[nodiscard]] virtual std::string definition() const { return name(); }
  /// The rules for people: a paragraph, or the lines of a rule file.
  [[nodiscard]] virtual std::string rules_text() const { return definition(); }
  [[nodiscard]] virtual Traits traits() const { return {}; }

  /// Reads the `move_text` of a whole legal move after a line.
  [[nodiscard]] virtual std::optional<Move> parse_move(const Line& line,
                                                       std::string_view text) const;

  /// Gives the stored fact of a position.
  using Lookup = std::function<Fact(const Position&)>;
  /// What the witnesses of the positions along a line prove about its end, with no search. The game
  /// must not be over there.
  [[nodiscard]] virtual std::optional<Fact> covered(const Line& /*line*/,
                                                    const Lookup& /*stored*/) const {
    return std::nullopt;
  }

  /// Null if the game has no explanations.
  [[nodiscard]] virtual const Explainer* explainer() const { return nullptr; }
  /// Null if the checker does not know the game.
  [[nodiscard]] virtual const Certifier* certifier() const { return nullptr; }
  /// Null if the game has no heuristic players.
  [[nodiscard]] virtual const PlayerFactory* player_factory() const { return nullptr; }
};

}  // namespace firstmove
