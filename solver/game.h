// The cold face of a game: all that the coordinator, the store and the analysis know of it.
// The hot face, which the searches are compiled against, is search/hot_game.h.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "solver/board/diagram.h"
#include "solver/core/fact.h"
#include "solver/explainer.h"
#include "solver/player.h"
#include "solver/solver.h"

namespace firstmove {

class Certifier;
class Material;
struct Placement;

struct Notation {
  /// Numbered moves count from 0.
  bool zero_based = false;
};

/// How the programs of a game's players read SGF. A node has one stone.
struct Sgf {
  enum class Points : std::uint8_t {
    /// Two small letters, with the rows counted from the top.
    go,
    /// Two capitals, with the rows counted from the bottom.
    capitals,
    /// As in our notation.
    names,
  };

  /// The GM property. This one is Gomoku, whose viewers show any game of stones in a row.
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
  /// Whether a main line is short and quick to find, so that people get one unasked.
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

/// Whose turn it is.
struct Mover {
  Side side = Side::first;
  /// The stones that it has yet to place, where part of its turn is made. Otherwise 0.
  int left = 0;
};

/// A position with the moves that led to it, in the game's plainest notation.
struct Line {
  Position position;
  std::string moves;
};

/// One of a game's symmetries. Zero is the identity.
enum class Symmetry : std::uint8_t {};

/// The one position that stands for all its symmetric images, and the symmetry that led to it.
struct Folded {
  Position position;
  Symmetry symmetry{};
};

/// A question split into questions about its children.
struct Expansion {
  /// Moves worth trying, best first.
  std::vector<Move> moves;
  /// Whether more moves follow these.
  bool more = false;
  /// The fail-soft bound for the moves that are never yielded. If it reaches the threshold, the
  /// answer is yes, by `move`. Otherwise the score is at most this, or that of a yielded move.
  Score bound = kLowestScore;
  std::optional<Move> move;
  /// Why the moves left out need no search. It is stored with the fact that rests on it.
  std::string witness;
};

/// The rules and knowledge of one game at one size. It is immutable, so threads may share it.
class Game {
 public:
  virtual ~Game() = default;

  // Notation and drawing.

  /// The canonical name, under which the store keeps this game's facts.
  [[nodiscard]] virtual const std::string& name() const = 0;
  /// What people call it.
  [[nodiscard]] virtual std::string title() const { return name(); }
  /// The text from which `make_game` makes it again, on any machine.
  [[nodiscard]] virtual std::string definition() const { return name(); }
  [[nodiscard]] virtual Traits traits() const { return {}; }
  /// The first word may set up a board (set_up.h). Throws InputError, naming the move at fault.
  [[nodiscard]] virtual Line parse(std::string_view moves, Notation notation) const = 0;
  [[nodiscard]] virtual std::string move_text(Move move) const = 0;
  /// The reverse, for a whole legal move after a line.
  [[nodiscard]] virtual std::optional<Move> parse_move(const Line& line,
                                                       std::string_view text) const {
    for (const Move move : legal_moves(line.position)) {
      if (move_text(move) == text) return move;
    }
    return std::nullopt;
  }
  /// The plain notation of `moves` followed by `move`.
  [[nodiscard]] virtual std::string append(std::string_view moves, Move move) const = 0;
  /// Some moves that lead to a folded, unfinished position, in plain notation.
  [[nodiscard]] virtual std::string moves_to(const Position& position) const = 0;
  /// Plain notation, turned into the notation of the game's literature, with a word for each stone.
  [[nodiscard]] virtual std::string literary(std::string_view moves) const = 0;
  /// The board as lines of text, with X for the first player and O for the second.
  [[nodiscard]] virtual std::string draw(const Position& position) const = 0;
  /// The board, if it can be drawn.
  [[nodiscard]] virtual std::optional<Diagram> diagram(const Position& /*position*/) const {
    return std::nullopt;
  }
  /// The reverse. Nothing, if the mover is not given and does not follow from the stones. Throws
  /// InputError if the rules allow no such position.
  [[nodiscard]] virtual std::optional<Position> arrange(const Diagram& board,
                                                        std::optional<Mover> mover) const;
  /// Where a move's stones lie on that board, and those of each move that it is listed for.
  [[nodiscard]] virtual std::vector<Places> places(const Position& /*position*/, Move move) const {
    return {{static_cast<int>(move)}};
  }
  /// In how many plies a game with this exact score ends, if scores tell that.
  [[nodiscard]] virtual std::optional<int> plies_left(const Position& position,
                                                      Score score) const = 0;

  // Rules.

  [[nodiscard]] virtual Position start() const = 0;
  [[nodiscard]] virtual Side to_move(const Position& position) const = 0;
  [[nodiscard]] virtual bool finished(const Position& position) const = 0;
  /// The scores that are possible at all: exact in a finished game. Every move attains `lo`.
  [[nodiscard]] virtual Interval limits(const Position& position) const = 0;
  /// In the order in which tables list them. A finished game has none. Of the moves that a symmetry
  /// of the position takes to each other, a game may list only one, which `as_listed` gives.
  [[nodiscard]] virtual std::vector<Move> legal_moves(const Position& position) const = 0;
  [[nodiscard]] virtual Move as_listed(const Position& /*position*/, Move move) const {
    return move;
  }
  /// Whether there are so many that nobody should go through them unasked.
  [[nodiscard]] virtual bool wide(const Position& /*position*/) const { return false; }
  [[nodiscard]] virtual Position play(const Position& position, Move move) const = 0;

  // Symmetry.

  /// It may exchange the sides, but then does so for all the positions that can follow.
  [[nodiscard]] virtual Folded fold(const Position& position) const = 0;
  /// Takes a move into the frame of the folded position, and back.
  [[nodiscard]] virtual Move fold(Move move, Symmetry symmetry) const = 0;
  [[nodiscard]] virtual Move unfold(Move move, Symmetry symmetry) const = 0;

  // Knowledge. The game must not be over.

  /// Yields the moves worth trying from number `first` on, `count` of them at most.
  [[nodiscard]] virtual Expansion expand(const Question& question, std::size_t first,
                                         std::size_t count) const = 0;
  /// What the witnesses of the positions on a line prove of its end, with no search. `stored` gives
  /// a position's fact.
  using Lookup = std::function<Fact(const Position&)>;
  [[nodiscard]] virtual std::optional<Fact> covered(const Line& /*line*/,
                                                    const Lookup& /*stored*/) const {
    return std::nullopt;
  }
  /// A move that resists, chosen without search.
  [[nodiscard]] virtual Move stubborn_move(const Position& position) const = 0;
  /// Whether no machine of today can be expected to solve this position.
  [[nodiscard]] virtual bool out_of_reach(const Position& position) const = 0;
  /// Whether a win may well be found, but a search that finds none would never end.
  [[nodiscard]] virtual bool open_ended(const Position& /*position*/) const { return false; }
  /// The one that Engine::automatic stands for.
  [[nodiscard]] virtual Engine usual_engine() const { return Engine::alpha_beta; }
  /// Roughly what one thread searches in a second. Budgets are fractions of it.
  [[nodiscard]] virtual Work work_per_second() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Solver> make_solver(const SolverOptions& options) const = 0;
  /// Nothing, unless the game only ever adds stones.
  [[nodiscard]] virtual std::optional<Placement> placement() const;
  /// Null, unless its positions fall into layers by the pieces that are left.
  [[nodiscard]] virtual const Material* material() const { return nullptr; }
  /// The exact score of a position whose mover wins when so many stones are on the board.
  [[nodiscard]] virtual Score win_with(int /*stones*/) const { return kSlowestWin; }
  /// Null if the game gives no reasons.
  [[nodiscard]] virtual const Explainer* explainer() const { return nullptr; }
  /// Null if the checker does not know the game.
  [[nodiscard]] virtual const Certifier* certifier() const { return nullptr; }
  /// Null if the game has no heuristic players.
  [[nodiscard]] virtual const PlayerFactory* player_factory() const { return nullptr; }
};

/// What a move from `parent` to `child` did to the side to move.
inline Turn turn_between(const Game& game, const Position& parent, const Position& child) {
  return game.to_move(parent) == game.to_move(child) ? Turn::stays : Turn::passes;
}

/// The same fact about the folded position, which is how facts are sent and stored.
inline Fact folded(const Game& game, Fact fact) {
  Folded image = game.fold(fact.position);
  fact.position = std::move(image.position);
  if (fact.move) fact.move = game.fold(*fact.move, image.symmetry);
  return fact;
}

/// The reverse: a folded fact, about the position that `symmetry` folded into its own.
inline Fact unfolded(const Game& game, Fact fact, Position position, Symmetry symmetry) {
  fact.position = std::move(position);
  if (fact.move) fact.move = game.unfold(*fact.move, symmetry);
  return fact;
}

}  // namespace firstmove
