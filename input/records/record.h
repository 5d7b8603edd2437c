// Reads game records in the formats that players keep them in: SGF, competition records, PGN,
// Piskvork's files, links and lists of moves. docs/records.md describes each.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/game.h"

namespace firstmove::input {

/// Limits on the main line of one game.
inline constexpr std::size_t kMostMoves = 2000;
inline constexpr std::size_t kMostNodes = 10000;
inline constexpr std::size_t kLargestGame = std::size_t{4} << 20U;

/// One game. Its texts are UTF-8, and hold whatever their author typed.
struct Record {
  /// A name for `make_game`.
  std::string game{};
  /// In plain notation. They begin with a set-up board if stones were added or turns left out.
  std::string moves{};
  /// The position after the moves.
  Position position{};
  /// By side. A name may be empty.
  std::array<std::string, 2> players{};
  /// As the record gives it, or who resigned.
  std::string result{};
  /// Keyed by the number of words of `Game::literary` that come before the comment.
  std::map<std::size_t, std::string> comments{};
  /// How many of the record's moves are not in `moves`: a change of seats, and all the moves and
  /// passes that a set-up board stands for.
  std::size_t moves_left_out = 0;
  /// The line of the file, from 1, where the game begins or where its error is.
  std::size_t line = 1;
  /// Why the game cannot be read. If this is set, only `line` is valid.
  std::string error{};
  /// The label of a list of moves: see `take_label`.
  std::string name{};
};

/// Whether records may be of the wanted game on a board of another size.
enum class Sizes : std::uint8_t { same, any };

/// Cuts a stream of text into records. It holds one piece of text and one game at a time, and the
/// records do not depend on where the pieces end.
class RecordReader {
 public:
  /// A record of another game than `game` gets an error. If `game` is null, each record names its
  /// own game, and a list of moves is of Connect Four. `first_line` numbers the first line fed.
  explicit RecordReader(const Game* game, std::size_t first_line = 1, Sizes sizes = Sizes::same);
  ~RecordReader();
  RecordReader(const RecordReader&) = delete;
  RecordReader& operator=(const RecordReader&) = delete;

  /// Adds UTF-8 text with any line ends. Call `next` until it is empty before feeding more.
  void feed(std::string_view text);
  /// Says that no more text follows.
  void end();
  /// The next whole record, or nothing until more text is fed. It throws no InputError: a bad game
  /// gets an `error`, and the games after it are still read.
  std::optional<Record> next();

 private:
  class Splitter;
  std::unique_ptr<Splitter> splitter_;
};

/// Whether a file that begins with these bytes holds records, and not rows of moves.
bool is_record(std::string_view bytes);

/// Whether the text is a link to a board, or the end of one such as "#5,c3b2".
bool is_link(std::string_view text);

/// The charset that the CA of an SGF file declares in these first bytes. Empty if there is none.
std::string declared_charset(std::string_view bytes);

/// All the records of a UTF-8 text, as RecordReader gives them. Throws InputError if there is none.
std::vector<Record> records_in(std::string_view text, const Game* game, Sizes sizes = Sizes::same);

/// The same for the bytes of a file, which it decodes first.
std::vector<Record> read_each_record(std::string_view bytes, const Game* game);

/// Takes a label such as "[6]" or "[3a]" off the start or the end of a line of moves, and returns
/// what stands between its brackets. Allen numbers his joseki in this way.
std::string_view take_label(std::string_view& text);

/// Throws InputError for a text like "44 1". Pons's solver prints a score after the moves, so the
/// last number may be a move or a score.
void refuse_score(const Game& game, std::string_view text);

/// Reads moves that a user gave as one argument. Unlike `Game::parse`, it takes a
/// link, and calls `refuse_score`. Throws InputError.
Line read_typed_moves(const Game& game, std::string_view text, Notation notation);

}  // namespace firstmove::input
