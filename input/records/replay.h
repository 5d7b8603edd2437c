// Plays a record's moves, whatever their format, and keeps the line that they make.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/records/record.h"
#include "solver/board/board_geometry.h"
#include "solver/board/placement.h"

namespace firstmove::input {

/// A game with what the readers look up for each move.
struct RecordedGame {
  explicit RecordedGame(const Game& of);

  [[nodiscard]] std::optional<int> place_named(std::string_view name) const;

  const Game& game;
  Traits traits;
  Diagram empty;
  BoardGeometry geometry;
  std::map<std::string, int, std::less<>> places;
  /// Only its turn lengths are set.
  Placement turns;
};

/// Makes each game once, and refuses records of another game than the one that was asked for.
class Games {
 public:
  explicit Games(const Game* wanted, Sizes sizes = Sizes::same) : wanted_(wanted), sizes_(sizes) {}

  /// Null if no game was asked for.
  [[nodiscard]] const Game* wanted() const { return wanted_; }
  /// Throws InputError.
  const RecordedGame& named(const std::string& name);
  /// The game of this size in the family of the `usual` game. A record that gives no size is of the
  /// wanted game if that is of the family, and otherwise of the usual one.
  const RecordedGame& of_family(const std::string& usual, const std::string& size = "");
  /// Five in a row on a board such as "15x15".
  const RecordedGame& gomoku(std::string_view size);
  /// Forgets the games if there are many. Call it only between records.
  void shrink();

 private:
  struct Entry {
    std::unique_ptr<Game> game;
    std::optional<RecordedGame> recorded;
  };

  const Game* wanted_;
  Sizes sizes_;
  std::map<std::string, Entry> made_;
};

/// Whatever is against the rules throws InputError, at once or from a later call.
class Replay {
 public:
  /// The reader keeps `line` at the line that it reads. An error sets it back to the bad move's.
  Replay(const RecordedGame& game, std::size_t& line);

  [[nodiscard]] Side to_move() const;

  /// Plays one word of the game's notation. If it is not that side's turn, the line starts again
  /// from the board as it is.
  void play(Side side, std::string_view word);
  void pass(Side side);
  /// The swap that leaves the board and the colour to move as they are.
  void change_seats() { ++played_; }
  void resign(Side side, std::string_view verb);
  /// Sets a stone up, or takes one away.
  void put(int place, std::optional<Side> stone);
  /// Starts from a set-up word.
  void start_from(std::string_view word);
  void give_turn(Side side);
  void comment(std::string_view text);

  /// Adds the game, the moves, the comments and a resignation to the record. If the record ends
  /// in a set-up that names no side to move, `after_set_up` moves, or else the stones must tell.
  Record finish(Record record, std::optional<Side> after_set_up = std::nullopt);

 private:
  struct Queued {
    Side side;
    std::string word;
    std::size_t line;
  };

  void flush();
  void step(Side side, std::string_view word);
  /// Makes the stones that were put, and the turn that was given, the start of the line.
  void settle();

  const RecordedGame& recorded_;
  const Game& game_;
  std::size_t& file_line_;
  Line line_;
  /// Most games only take turns from the start. Such moves wait here, and are parsed all at once.
  std::vector<Queued> queue_;
  bool queueing_ = true;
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
