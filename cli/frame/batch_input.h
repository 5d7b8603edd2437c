// Reads the positions of a batch: one a line, among headers, comments and other fields, or a file
// of game records.
#pragma once

#include <chrono>
#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/annotation.h"
#include "cli/frame/options.h"
#include "input/records/record.h"
#include "input/text/line_reader.h"

namespace firstmove::cli {

struct BatchItem {
  std::size_t number = 0;
  /// With an error, only the moves, as they were given.
  Line line;
  std::optional<std::string> error{};
  analysis::Caption caption{};
};

/// A record of another game gets an error.
std::vector<BatchItem> items_of(const Game& game, const std::vector<input::Record>& records);

class BatchInput {
 public:
  /// `kind` is "pons", "moves", or empty to tell by the first line. Throws InputError.
  BatchInput(const Game& game, std::string path, Notation notation, std::string_view kind,
             io::CommandFiles* files);

  /// Nothing at the end, or if no position comes in time.
  std::optional<BatchItem> next(std::chrono::milliseconds patience);
  [[nodiscard]] bool ended() const { return reader_.ended() && records_.empty(); }

 private:
  /// Returns whether the line is a header, and if so takes note of where the moves are.
  bool read_header(std::string_view text);
  /// Whether the line is no position, and a header is about to follow.
  [[nodiscard]] bool is_title(std::string_view text) const;
  [[nodiscard]] bool begins_records(std::string_view text) const;
  /// Reads all the rest.
  void read_records(std::string_view first);
  /// Where no header names a delimiter. Nothing, if it cannot be told.
  [[nodiscard]] std::optional<std::string_view> first_field(std::string_view text) const;
  [[nodiscard]] bool looks_like_pons(std::string_view field) const;
  [[nodiscard]] std::optional<Position> try_parse(std::string_view moves) const;
  BatchItem read_line(std::string_view text);
  [[nodiscard]] BatchItem parse(std::string_view moves) const;
  [[nodiscard]] BatchItem bad_line(std::string_view text, const char* error) const;

  const Game& game_;
  Notation notation_;
  input::LineReader reader_;
  std::deque<BatchItem> records_;
  bool started_ = false;
  bool has_header_ = false;
  /// Whether the user said if lines end in a score. If not, the first good line shows it.
  bool told_;
  std::optional<bool> pons_;
  /// A header can show that this is a spreadsheet's file.
  char delimiter_ = '\t';
  std::size_t column_ = 0;
  std::size_t columns_ = 0;
};

/// All of a batch at once. Throws InputError if it has no lines.
std::vector<BatchItem> read_lines(const Game& game, const std::string& path, Notation notation,
                                  io::CommandFiles* files = nullptr);

}  // namespace firstmove::cli
