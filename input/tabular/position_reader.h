// Reads the positions of a batch, for every command and route that takes one. docs/batches.md has
// the rules.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "input/records/record.h"
#include "input/tabular/other_cells.h"
#include "input/tabular/row_reader.h"
#include "solver/game.h"

namespace firstmove::input {

struct PositionRow {
  /// The line on which it begins, from 1.
  std::size_t number = 0;
  /// With an error, only the moves, as they were given.
  Line line;
  std::optional<std::string> error{};
  /// The game record that it came from, if any.
  std::unique_ptr<Record> record{};
  OtherCells others{};
  /// Null, unless its record is of another game than the one that was asked for.
  std::shared_ptr<const Game> game{};
};

/// Turns records into rows. The rows of one game share that game.
class RecordRows {
 public:
  /// `usual` is the game that was asked for.
  explicit RecordRows(const Game& usual) : usual_(usual.definition()) {}

  PositionRow row_of(Record record);

 private:
  std::string usual_;
  std::map<std::string, std::shared_ptr<const Game>> others_;
};

/// The position in one cell: moves, a link or a record. Throws InputError.
Line position_in(const Game& game, std::string_view cell, Notation notation);

/// Whether numbers that follow the moves on a line are scores, as in the files of Pons's solver.
enum class Scores : std::uint8_t { detect, present, absent };

/// Opens a file or a pipe for a PositionReader. Throws InputError.
LineReader open_batch(std::string path, io::CommandFiles* files);

class PositionReader {
 public:
  PositionReader(const Game& game, LineReader& lines, Notation notation = {},
                 Scores scores = Scores::detect, Sizes sizes = Sizes::same);

  /// Nothing at the end, or if no row comes in time. Throws InputError if the file is unreadable.
  std::optional<PositionRow> next(std::chrono::milliseconds patience);
  /// Passes over a row without parsing its moves. Returns whether there was one.
  bool skip(std::chrono::milliseconds patience);
  [[nodiscard]] bool ended() const { return records_ ? records_ended_ : lines_.ended(); }
  /// A sentence for the user at the end, if there is cause for one.
  [[nodiscard]] std::optional<std::string> warning() const { return rows_.warning(); }

 private:
  bool begins_records(const std::string& line);
  std::optional<PositionRow> next_record(RecordReader& records, std::chrono::milliseconds patience);

  // These throw InputError for a bad row.
  PositionRow read(const Row& row);
  /// The same for a row whose line has no label.
  PositionRow read_unlabelled(const Row& row);
  std::string_view moves_in(const Row& row);
  /// The moves of a row whose columns no header names.
  std::string_view first_field(const Row& row);
  std::string_view without_scores(std::string_view text);
  /// For a text that begins with no run of digits: one move or none, or moves parted by spaces.
  std::string_view spaced_without_scores(std::string_view text);
  void check_game(std::string_view name);

  /// Whether the lines that have arrived after this one can only be moves with scores.
  [[nodiscard]] bool scores_follow() const;
  /// Whether a word is several digits, each of them a move.
  [[nodiscard]] bool is_run(std::string_view word) const;
  [[nodiscard]] bool is_position(std::string_view cell) const;

  const Game& game_;
  LineReader& lines_;
  Notation notation_;
  Scores scores_;
  Sizes sizes_;
  /// Whether each digit is a move, so that "4453" is four moves.
  bool digits_are_moves_;
  RowReader rows_;
  CellSplitter splitter_;
  OtherColumns other_columns_;
  RecordRows record_rows_{game_};
  /// Set if the file is one of game records.
  std::optional<RecordReader> records_;
  bool records_ended_ = false;
  bool all_fed_ = false;
  /// Whether the first good line had a score, and whether any has.
  bool first_was_scored_ = false;
  bool any_was_scored_ = false;
  /// The part of the current row that a bad row shows.
  std::string_view shown_;
  /// The spellings met in a `game` column, each with its error or an empty text.
  std::map<std::string, std::string, std::less<>> game_errors_;
};

}  // namespace firstmove::input
