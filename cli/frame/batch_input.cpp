#include "cli/frame/batch_input.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "analysis/verdict.h"
#include "input/records/dialects.h"
#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::cli {
namespace {

using input::trimmed;

/// A record may be all on one line.
constexpr std::size_t kLongestRecordLine = std::size_t{1} << 22U;
constexpr std::size_t kNowhere = std::string_view::npos;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_number(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

/// A field without its quotes, if the line has that many.
std::optional<std::string_view> field_of(std::string_view text, char delimiter,
                                         std::size_t column) {
  while (true) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    const std::size_t closing = text.starts_with('"') ? text.find('"', 1) : kNowhere;
    const std::size_t end = text.find(delimiter, closing == kNowhere ? 0 : closing);
    if (column == 0) {
      const std::string_view field = trimmed(text.substr(0, end));
      const bool quoted = field.size() >= 2 && field.front() == '"' && field.back() == '"';
      return quoted ? trimmed(field.substr(1, field.size() - 2)) : field;
    }
    if (end == kNowhere) return std::nullopt;
    text.remove_prefix(end + 1);
    --column;
  }
}

struct Column {
  char delimiter;
  std::size_t number;
  /// Of all the header's fields.
  std::size_t count = 0;
};

/// Where a header says that the moves are. A name may have others after a space.
std::optional<Column> column_of_moves(std::string_view text) {
  constexpr std::array kNames{"moves", "position", "positions", "pos", "sequence", "opening"};
  // Commas may separate moves, so only a header can show that they separate fields.
  for (const char delimiter : {',', ';', '\t'}) {
    if (delimiter != '\t' && (text.find('\t') != kNowhere || text.find(delimiter) == kNowhere))
      continue;
    std::vector<std::string> names;
    while (const auto field = field_of(text, delimiter, names.size()))
      names.push_back(input::in_lower_case(field->substr(0, field->find(' '))));
    for (const char* name : kNames) {
      const auto number = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
      if (number < names.size()) return Column{delimiter, number, names.size()};
    }
  }
  return std::nullopt;
}

/// The moves of "moves score", if that is the field's form.
std::optional<std::string_view> before_score(std::string_view field) {
  const std::size_t gap = field.rfind(' ');
  if (gap == kNowhere) return std::nullopt;
  std::string_view score = field.substr(gap + 1);
  if (score.starts_with('-') || score.starts_with('+')) score.remove_prefix(1);
  return is_number(score) ? std::optional(trimmed(field.substr(0, gap))) : std::nullopt;
}

}  // namespace

std::vector<BatchItem> items_of(const Game& game, const std::vector<input::Record>& records) {
  std::vector<BatchItem> items;
  for (const input::Record& record : records) {
    BatchItem& item = items.emplace_back(BatchItem{record.line, {}});
    if (!record.error.empty()) {
      item.error = record.error;
    } else if (record.game != game.definition()) {
      item.error = fmt::format("this record is of {}, not {}", record.game, game.title());
    } else {
      item.line = game.parse(record.moves, {});
      item.caption = {record.players, record.result, record.comments};
    }
  }
  return items;
}

BatchInput::BatchInput(const Game& game, std::string path, Notation notation, std::string_view kind,
                       io::CommandFiles* files)
    : game_(game),
      notation_(notation),
      reader_(std::move(path), files, kLongestRecordLine),
      told_(!kind.empty()) {
  if (told_) pons_ = kind == "pons";
}

std::optional<BatchItem> BatchInput::next(std::chrono::milliseconds patience) {
  while (records_.empty()) {
    const auto text = reader_.next(patience);
    if (!text) return std::nullopt;
    if (text->size() == kLongestRecordLine) return bad_line("", "the line is too long");
    const std::size_t first = text->find_first_not_of(" \t\",;");
    if (first == kNowhere || (*text)[first] == '#') continue;
    if (!started_ && begins_records(*text)) {
      read_records(*text);
    } else if (text->size() >= input::LineReader::kLongestLine) {
      return bad_line("", "the line is too long");
    } else if (started_ || !(read_header(*text) || is_title(*text))) {
      BatchItem item = read_line(*text);
      started_ = started_ || !item.error;
      return item;
    }
  }
  BatchItem item = std::move(records_.front());
  records_.pop_front();
  return item;
}

bool BatchInput::begins_records(std::string_view text) const {
  constexpr std::size_t kEnough = 4096;
  const std::string_view line = trimmed(text);
  if (has_header_ || input::is_link(line) || column_of_moves(line)) return false;
  const std::string_view ahead = reader_.ahead().substr(reader_.ahead().starts_with('\n') ? 1 : 0);
  return input::is_record(
             fmt::format("{}\n{}", line.substr(0, kEnough), ahead.substr(0, kEnough))) &&
         (line.starts_with("1.") || !try_parse(field_of(line, '\t', 0).value_or("")));
}

void BatchInput::read_records(std::string_view first) {
  // The empty lines keep the numbers right.
  std::string bytes = std::string(reader_.number() - 1, '\n').append(first);
  try {
    while (!reader_.ended() && bytes.size() <= io::kLargestFile) {
      const auto line = reader_.next(std::chrono::seconds(1));
      if (line && line->size() == kLongestRecordLine) {
        throw InputError(fmt::format("line {} is too long", reader_.number()));
      }
      if (line) bytes.append("\n").append(*line);
    }
    std::vector<BatchItem> items = items_of(game_, input::read_each_record(bytes, &game_));
    records_.assign(std::move_iterator(items.begin()), std::move_iterator(items.end()));
  } catch (const InputError& error) {
    throw InputError(fmt::format("'{}': {}", reader_.path(), error.what()));
  }
}

bool BatchInput::is_title(std::string_view text) const {
  constexpr std::size_t kMostTitles = 10;
  if (has_header_ || try_parse(first_field(text).value_or(""))) return false;
  std::string_view ahead = reader_.ahead();
  for (std::size_t seen = 0; seen < kMostTitles && !ahead.empty(); ++seen) {
    ahead.remove_prefix(std::min(ahead.find_first_not_of("\r\n"), ahead.size()));
    const std::string_view line = ahead.substr(0, ahead.find_first_of("\r\n"));
    if (column_of_moves(line)) return true;
    ahead.remove_prefix(line.size());
  }
  return false;
}

std::optional<std::string_view> BatchInput::first_field(std::string_view text) const {
  const std::string_view line = trimmed(text);
  if (text.find('\t') != kNowhere || line.starts_with('(') || line.starts_with('{')) {
    return field_of(text, '\t', 0);
  }
  const bool quoted = line.starts_with('"');
  if (line.find(';') != kNowhere) {
    const std::string_view moves = field_of(line, ';', 0).value_or("");
    const std::string_view next = field_of(line, ';', 1).value_or("");
    const bool goes_on =
        !next.empty() && !is_number(next) && try_parse(fmt::format("{} {}", moves, next));
    return goes_on ? std::nullopt : std::optional(moves);
  }
  const std::size_t comma = line.find(',');
  const auto is_run = [&](std::string_view field) {
    return looks_like_pons(fmt::format("{} 0", trimmed(field)));
  };
  if (!quoted && comma != kNowhere && std::ranges::any_of(input::split(line, ','), is_run)) {
    // "4453,1" may be a position and its score, or five moves.
    if (!told_ && line.find_first_not_of(", ", comma) != kNowhere) return std::nullopt;
    if (pons_ == true) return field_of(line, ',', 0);
  }
  return field_of(text, quoted ? ',' : '\t', 0);
}

BatchItem BatchInput::read_line(std::string_view text) {
  const bool first = delimiter_ == '\t' && column_ == 0;
  const auto field = first ? first_field(text) : field_of(text, delimiter_, column_);
  if (!field && first) {
    return bad_line(text, text.find(';') != kNowhere
                              ? "the semicolon may part moves or fields: add a header that names "
                                "the column `moves`, or part moves by spaces"
                              : "the comma may part moves or fields: add a header that names the "
                                "column `moves`, or give --input moves or pons");
  }
  if (!field) return bad_line(text, "the line has no field of moves");
  if (delimiter_ != '\t' && !field_of(text, delimiter_, columns_).value_or("").empty())
    return bad_line(text,
                    "the line has more fields than the header: put moves with commas in quotes");
  // Where the score has a field of its own, spaces can only separate moves.
  const bool one_field = *field == trimmed(text) && text.find(delimiter_) == kNowhere;
  const bool pons = pons_ ? *pons_ : one_field && looks_like_pons(*field);
  if (!pons) {
    BatchItem item = parse(*field);
    if (!item.error) pons_ = false;
    return item;
  }
  pons_ = true;
  // The start has no moves before its score.
  const std::string_view scored = one_field ? text.substr(0, text.find_last_not_of(' ') + 1) : "";
  const std::string_view moves = before_score(scored).value_or(*field);
  if (!told_ && moves.find(' ') != kNowhere) {
    return bad_line(*field,
                    "the line is not 'moves score' like the first (--input moves reads no scores)");
  }
  return parse(moves);
}

bool BatchInput::read_header(std::string_view text) {
  const std::string_view name = field_of(text, '\t', 0).value_or("");
  if (const std::optional<Column> column = column_of_moves(text)) {
    // A position, with a note such as "opening".
    if (column->delimiter == '\t' && !name.empty() && try_parse(name)) return false;
    columns_ = column->count;
    has_header_ = true;
    delimiter_ = column->delimiter;
    column_ = column->number;
    if (!told_ && delimiter_ == '\t' && input::in_lower_case(name).ends_with(" score"))
      pons_ = true;
    return true;
  }
  return text.find('\t') != kNowhere && std::ranges::none_of(text, is_digit) && !try_parse(name);
}

/// A run of several digits and then a number, unless the run is one move, like column 10.
bool BatchInput::looks_like_pons(std::string_view field) const {
  const auto moves = before_score(field);
  if (!moves || moves->size() < 2 || !is_number(*moves)) return false;
  const std::vector<Position> openings = analysis::children_of(game_, game_.start());
  return std::ranges::find(openings, try_parse(*moves)) == openings.end();
}

std::optional<Position> BatchInput::try_parse(std::string_view moves) const {
  try {
    return game_.parse(moves, notation_).position;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

BatchItem BatchInput::parse(std::string_view moves) const {
  try {
    if (!input::is_link(moves) && !moves.starts_with("(;") && !moves.starts_with("{[")) {
      return {reader_.number(), game_.parse(moves, notation_)};
    }
    BatchItem item = items_of(game_, input::read_each_record(moves, &game_)).front();
    item.number = reader_.number();
    return item;
  } catch (const InputError& error) {
    return bad_line(moves, error.what());
  }
}

BatchItem BatchInput::bad_line(std::string_view text, const char* error) const {
  constexpr std::size_t kLongestEcho = 1000;
  return {reader_.number(), {{}, std::string(text.substr(0, kLongestEcho))}, error};
}

std::vector<BatchItem> read_lines(const Game& game, const std::string& path, Notation notation,
                                  io::CommandFiles* files) {
  BatchInput input(game, path, notation, "", files);
  std::vector<BatchItem> items;
  while (!input.ended()) {
    std::optional<BatchItem> item = input.next(std::chrono::seconds(1));
    if (item) items.push_back(*std::move(item));
  }
  if (items.empty()) throw InputError(fmt::format("'{}' has no lines of moves", path));
  return items;
}

}  // namespace firstmove::cli
