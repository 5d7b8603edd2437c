#include "input/tabular/position_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "input/records/board.h"
#include "input/text/text.h"
#include "solver/core/error.h"
#include "solver/registry.h"

namespace firstmove::input {
namespace {

using std::chrono::milliseconds;

/// A position is shorter than LineReader::kLongestLine, but its line may also hold other columns,
/// or many game records.
constexpr std::size_t kLongestLine = std::size_t{1} << 22U;

bool is_whole_record(std::string_view text) {
  return text.starts_with("(;") || text.starts_with("{[") || is_link(text);
}

/// A number with or without a sign.
bool is_score(std::string_view word) {
  return is_digits(word.starts_with('-') || word.starts_with('+') ? word.substr(1) : word);
}

/// No score has more than two digits.
bool is_small_number(std::string_view word) { return word.size() <= 2 && is_digits(word); }

/// Whether the text is like "121 212", which a spreadsheet may make of 121212.
bool has_thousands(std::string_view text) {
  constexpr std::size_t kGroup = 3;
  if (text.find(' ') > kGroup) return false;
  const std::vector<std::string_view> words = words_of(text);
  return std::all_of(words.begin() + 1, words.end(), [](std::string_view word) {
    return word.size() == kGroup && is_digits(word);
  });
}

[[noreturn]] void fail_on_numbers() {
  throw InputError("the numbers may be moves or scores: give --input moves or pons");
}

/// Whether a line begins as "1.0" does, which is no move number.
bool is_float(std::string_view line) {
  const std::size_t point = line.find('.');
  return point != kNowhere && is_digits(line.substr(0, point)) &&
         (line.substr(point + 1).starts_with('0') || in_lower_case(line).find("e+") != kNowhere);
}

/// Reads a cell that `is_whole_record`.
Record read_record(const Game& game, std::string_view cell, Sizes sizes) {
  std::vector<Record> records = records_in(cell, &game, sizes);
  if (records.size() != 1) throw InputError("the cell must hold one game");
  if (!records.front().error.empty()) throw InputError(records.front().error);
  return std::move(records.front());
}

/// Rounding explains a bad move better than the move itself does.
Line read_moves(const Game& game, std::string_view cell, Notation notation) {
  try {
    return game.parse(cell, notation);
  } catch (const InputError& error) {
    if (!looks_rounded(cell)) throw;
    throw InputError(fmt::format(
        "{}; the moves seem to have been saved as a floating-point number, which loses digits: "
        "save the column as text",
        error.what()));
  }
}

/// Reads any other cell.
Line read_plain(const Game& game, std::string_view cell, Notation notation) {
  if (is_error_cell(cell))
    throw InputError(fmt::format("the cell holds a spreadsheet's error, {}", excerpt(cell)));
  const std::optional<std::string> digits = digits_of_float(cell);
  if (!digits) return read_moves(game, cell, notation);
  if (!notation.zero_based) return game.parse(*digits, notation);
  // Here 0 is a column, so "3,0" is two moves.
  if (cell.find_first_of(".+") == kNowhere) return game.parse(cell, notation);
  throw InputError(
      fmt::format("'{}' was saved as a number, which loses leading zeros: save the column as text",
                  excerpt(cell)));
}

/// The cells of a row that may be one of the UCI data set, and otherwise none.
std::vector<std::string_view> uci_cells(const Row& row) {
  constexpr std::size_t kMany = 30;
  if (row.header != nullptr || row.cells.size() < kMany) return {};
  return {row.cells.begin(), row.cells.end()};
}

/// Copies of the UCI data set name their columns a1, a2, ... g6, and then the result.
bool is_uci_header(const Row& row) {
  constexpr std::size_t kColumns = 43;
  return row.cells.size() == kColumns && in_lower_case(row.cells.front()) == "a1" &&
         in_lower_case(row.cells[kColumns - 2]) == "g6" && row.cells.back().size() > 2;
}

std::optional<Line> try_parse(const Game& game, std::string_view moves, Notation notation) {
  try {
    return game.parse(moves, notation);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool digits_are_moves(const Game& game) {
  return std::ranges::any_of(std::array{"1 1", "1 2"}, [&](std::string spaced) {
    const auto apart = try_parse(game, spaced, {});
    const auto together = try_parse(game, spaced.erase(1, 1), {});
    return apart && together && apart->position == together->position;
  });
}

/// Why a cell of the `game` column rules its row out, or an empty text.
std::string error_of_game(const Game& game, std::string_view name) {
  std::string plain = squeezed(name);
  if (plain.starts_with("connectfour")) plain.replace(plain.find("four"), 4, "4");
  if (plain == squeezed(game.name()) || plain == squeezed(game.title())) return {};
  try {
    const auto named = make_game(plain);
    if (named->name() == game.name()) return {};
    return fmt::format("this row is of {}, not {}", named->name(), game.title());
  } catch (const InputError&) {
    return fmt::format("this row is of '{}', not {} (if `game` holds labels, rename the column)",
                       excerpt(name), game.title());
  }
}

}  // namespace

PositionRow RecordRows::row_of(Record record) {
  PositionRow row{record.line, {}};
  if (!record.error.empty()) {
    row.error = record.error;
    return row;
  }
  if (record.game != usual_) {
    std::shared_ptr<const Game>& game = others_[record.game];
    if (!game) game = make_game(record.game);
    row.game = game;
  }
  if (!record.name.empty()) row.others.add_name(record.name);
  row.line = {std::move(record.position), std::move(record.moves)};
  row.record = std::make_unique<Record>(std::move(record));
  return row;
}

Line position_in(const Game& game, std::string_view cell, Notation notation) {
  if (!is_whole_record(cell)) return read_plain(game, cell, notation);
  Record record = read_record(game, cell, Sizes::same);
  return {std::move(record.position), std::move(record.moves)};
}

LineReader open_batch(std::string path, io::CommandFiles* files) {
  return {std::move(path), files, kLongestLine, declared_charset};
}

PositionReader::PositionReader(const Game& game, LineReader& lines, Notation notation,
                               Scores scores, Sizes sizes)
    : game_(game),
      lines_(lines),
      notation_(notation),
      scores_(scores),
      sizes_(sizes),
      digits_are_moves_(digits_are_moves(game)),
      rows_(lines, kLongestLine, [this](std::string_view cell) { return is_position(cell); }) {}

std::optional<PositionRow> PositionReader::next(milliseconds patience) {
  constexpr std::size_t kLongestEcho = 1000;
  if (!records_ && !rows_.settled() && !rows_.has_header()) {
    const auto line = rows_.peek(patience);
    if (!line) return std::nullopt;
    if (begins_records(std::string(trimmed(*line))))
      records_.emplace(&game_, lines_.number() + 1, sizes_);
  }
  if (records_) return next_record(*records_, patience);
  const Row* row = rows_.next(patience);
  if (row != nullptr && !rows_.settled() && is_uci_header(*row)) row = rows_.next(patience);
  if (row == nullptr) return std::nullopt;
  try {
    PositionRow result = read(*row);
    result.number = row->line;
    if (!rows_.settled()) first_was_scored_ = any_was_scored_;
    rows_.settle();
    return result;
  } catch (const InputError& error) {
    return PositionRow{.number = row->line,
                       .line = {{}, std::string(shown_.substr(0, kLongestEcho))},
                       .error = error.what(),
                       .others = other_columns_.cells_of(*row)};
  }
}

bool PositionReader::skip(milliseconds patience) {
  return rows_.settled() ? rows_.next(patience) != nullptr : next(patience).has_value();
}

bool PositionReader::begins_records(const std::string& line) {
  constexpr std::size_t kEnough = 4096;
  if (is_link(line) || line.starts_with('#') || line.starts_with("{\"") || line.starts_with('"') ||
      is_float(line) || rows_.as_header(line))
    return false;
  const bool numbered = line.starts_with("1.") || line.starts_with("1)");
  if (!numbered && !is_whole_record(line) && is_position(line.substr(0, line.find('\t'))))
    return false;
  std::string start;
  for (std::size_t offset = 0; offset < kEnough;) {
    const auto later = lines_.peek(offset, RowReader::kWaitForContext);
    if (!later) break;
    // A table may have records in its cells.
    if (const auto header = rows_.as_header(*later); header && header->find("moves")) break;
    if (!is_float(*later)) start.append(later->substr(0, kEnough)) += '\n';
    // A pipe that has sent enough is not kept waiting.
    if (lines_.ahead().size() == offset && is_record(start)) return true;
  }
  return is_record(start);
}

std::optional<PositionRow> PositionReader::next_record(RecordReader& records,
                                                       milliseconds patience) {
  while (true) {
    if (auto record = records.next()) return record_rows_.row_of(*std::move(record));
    if (all_fed_) break;
    if (const auto line = lines_.next(patience)) {
      if (line->size() >= kLongestLine)
        throw InputError(fmt::format("line {} is too long", lines_.number()));
      records.feed(std::string(*line) + '\n');
    } else if (lines_.ended()) {
      records.end();
      all_fed_ = true;
    } else {
      return std::nullopt;
    }
  }
  records_ended_ = true;
  return std::nullopt;
}

PositionRow PositionReader::read(const Row& row) {
  const bool has_columns = row.header != nullptr && (row.json || row.header->delimiter != 0);
  std::string_view text = row.text;
  const std::string_view label = has_columns || !row.fault.empty() ? "" : take_label(text);
  if (label.empty()) return read_unlabelled(row);
  Row rest{.line = row.line,
           .text = text,
           .delimiter = delimiter_of(text),
           .cells = {},
           .header = row.header,
           .fault = {}};
  rest.cells = splitter_.split(text, rest.delimiter == 0 ? '\t' : rest.delimiter);
  try {
    PositionRow result = read_unlabelled(rest);
    result.others.add_name(label);
    return result;
  } catch (const InputError&) {
    shown_ = row.text;
    throw;
  }
}

PositionRow PositionReader::read_unlabelled(const Row& row) {
  shown_ = row.text;
  if (!row.fault.empty()) throw InputError(row.fault);
  if (const auto cells = uci_cells(row); !cells.empty() && is_uci_row(cells))
    return {0, read_uci_row(game_, cells)};
  std::string_view cell = unguarded(moves_in(row));
  shown_ = cell;
  if (row.header != nullptr) {
    if (const auto game = row.cell("game"); game && !game->empty()) check_game(*game);
    // Our own output has the command's game even in a row that was bad for being of another.
    if (const auto error = row.cell("error"); error && !error->empty() && row.cell("line"))
      throw InputError(fmt::format("the row already has an error: {}", *error));
  }
  const std::string_view label = row.header != nullptr ? take_label(cell) : "";
  PositionRow result = is_whole_record(cell) ? record_rows_.row_of(read_record(game_, cell, sizes_))
                                             : PositionRow{0, read_plain(game_, cell, notation_)};
  if (row.header != nullptr) result.others = other_columns_.cells_of(row);
  if (!label.empty()) result.others.add_name(label);
  return result;
}

std::string_view PositionReader::moves_in(const Row& row) {
  const bool has_columns = row.json || (row.header != nullptr && row.header->delimiter != 0);
  const std::string_view field =
      has_columns ? std::string_view(row.cells[row.header->moves]) : first_field(row);
  if ((has_columns ? field : row.text).size() >= LineReader::kLongestLine)
    throw InputError("the line is too long");
  if (field.find(' ') == kNowhere && !row.text.starts_with(' ')) return field;
  if (is_whole_record(field)) return field;
  // Where a score can have a column of its own, a space can only part moves.
  const bool one_column = !has_columns || (!row.json && row.header->names.size() == 1);
  const bool named = row.header != nullptr && !row.json &&
                     row.header->names[row.header->moves].find(" score") != kNowhere;
  if (named && scores_ == Scores::detect) first_was_scored_ = any_was_scored_ = true;
  if (!one_column && !named) return field;
  // The start has no moves before its score.
  const bool alone = field.size() == trimmed(row.text).size();
  return without_scores(alone ? row.text : field);
}

std::string_view PositionReader::first_field(const Row& row) {
  if (row.delimiter == 0) return row.cells.front();
  const std::string_view line = trimmed(row.text);
  const auto is_empty = [](const std::string& cell) { return cell.empty(); };
  // The empty board may have a score beside it.
  if (const auto filled = std::ranges::find_if_not(row.cells, is_empty);
      filled != row.cells.begin() && filled != row.cells.end() && !is_small_number(*filled) &&
      is_position(*filled)) {
    throw InputError("the first column is empty: add a header that names the column `moves`");
  }
  if (row.delimiter == '\t' || row.declared || line.starts_with('"')) return row.cells.front();
  const bool padded = std::all_of(row.cells.begin() + 1, row.cells.end(), is_empty);
  if (line.starts_with('(') || line.starts_with('{')) return line;
  if (is_error_cell(row.cells.front()) || (padded && !is_whole_record(line)))
    return row.cells.front();
  if (row.delimiter == ';') {
    const std::string& next = row.cells.at(1);
    // "4;1" has a score, but "1;4453" may have a row number, and "4;4;5" may be three moves.
    const bool scored = is_digits(next) &&
                        (is_run(row.cells.front()) ||
                         (is_small_number(next) &&
                          std::none_of(row.cells.begin() + 2, row.cells.end(), is_small_number)));
    if (next.empty() || scored ||
        !try_parse(game_, fmt::format("{} {}", row.cells.front(), next), notation_))
      return row.cells.front();
    throw InputError(
        "the semicolon may part moves or fields: add a header that names the column `moves`, or "
        "part moves by spaces");
  }
  // "4453,1" may be a position and its score, or five moves.
  const auto has_run = [&](std::string_view cell) {
    return is_run(cell.substr(0, cell.find_first_of(" .")));
  };
  if (is_whole_record(line) || std::ranges::none_of(row.cells, has_run)) return line;
  if (scores_ != Scores::detect)
    return scores_ == Scores::present ? std::string_view(row.cells.front()) : line;
  throw InputError(
      "the comma may part moves or fields: add a header that names the column `moves`, or give "
      "--input moves or pons");
}

std::string_view PositionReader::without_scores(std::string_view text) {
  const std::string_view whole = trimmed(text);
  if (scores_ == Scores::absent || (scores_ == Scores::detect && !digits_are_moves_)) return whole;
  const std::string_view first = whole.substr(0, whole.find(' '));
  if (is_run(first)) {
    if (scores_ == Scores::detect && has_thousands(whole)) fail_on_numbers();
    any_was_scored_ = any_was_scored_ || first.size() < whole.size();
    return first;
  }
  return spaced_without_scores(text);
}

std::string_view PositionReader::spaced_without_scores(std::string_view text) {
  const std::string_view whole = trimmed(text);
  const std::vector<std::string_view> words = words_of(whole);
  if (words.empty() || !is_score(words.back())) return whole;
  const std::size_t count = words.size();
  if (!rows_.settled() && count <= 2 && (whole.find(" -") != kNowhere || scores_follow()))
    first_was_scored_ = any_was_scored_ = true;
  const bool expected = scores_ == Scores::present || first_was_scored_;
  // Score, nodes and microseconds. So early in a game, the search has many nodes.
  const bool has_costs = digits_are_moves_ && (count == 4 || (count == 3 && text.front() == ' ')) &&
                         std::ranges::all_of(words, is_score) && is_run(words[count - 2]);
  constexpr std::size_t kDigitsOfManyNodes = 5;
  if (has_costs && (expected || words[count - 2].size() >= kDigitsOfManyNodes)) {
    any_was_scored_ = true;
    return count == 4 ? words.front() : "";
  }
  if (expected && count == 1) return text.front() == ' ' ? "" : whole;
  if (scores_ == Scores::present || (expected && count == 2))
    return trimmed(whole.substr(0, whole.size() - words.back().size()));
  if (expected) {
    throw InputError(
        "the line is not 'moves score' like the first (--input moves reads no scores)");
  }
  if (has_costs || (any_was_scored_ && count == 2 && is_digits(words.front()))) fail_on_numbers();
  return whole;
}

bool PositionReader::scores_follow() const {
  constexpr std::size_t kEnough = 4096;
  const std::string_view ahead = lines_.ahead().substr(0, kEnough);
  bool found = false;
  for (const std::string_view line : split(ahead.substr(0, ahead.rfind('\n') + 1), '\n')) {
    const std::vector<std::string_view> words = words_of(line);
    if (words.empty() || line.starts_with('#')) continue;
    if (words.size() != 2 || !is_digits(words[0]) || !is_score(words[1])) return false;
    found = found || is_run(words[0]) || words[1].starts_with('-');
  }
  return found;
}

void PositionReader::check_game(std::string_view name) {
  constexpr std::size_t kMostSpellings = 100;
  // A column that numbers the games names none.
  if (name == game_.name() || is_digits(name) || digits_of_float(name)) return;
  auto known = game_errors_.find(name);
  if (known == game_errors_.end()) {
    if (game_errors_.size() == kMostSpellings) game_errors_.clear();
    known = game_errors_.emplace(name, error_of_game(game_, name)).first;
  }
  if (!known->second.empty()) throw InputError(known->second);
}

bool PositionReader::is_run(std::string_view word) const {
  return digits_are_moves_ && word.size() > 1 && is_digits(word);
}

bool PositionReader::is_position(std::string_view cell) const {
  take_label(cell);
  return is_whole_record(cell) || is_run(cell.substr(0, cell.find(' '))) ||
         try_parse(game_, cell, notation_);
}

}  // namespace firstmove::input
