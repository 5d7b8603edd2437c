#include "input/tabular/row_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "input/records/record.h"
#include "input/tabular/json_members.h"
#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::input {
namespace {

using std::chrono::milliseconds;
using State = CellSplitter::State;

constexpr std::string_view kMoves = "moves";
/// What the column of positions may be called, the best name first.
constexpr std::array<std::string_view, 6> kPositionNames{kMoves, "position", "positions",
                                                         "pos",  "sequence", "opening"};

bool has_digit(std::string_view text) { return std::ranges::any_of(text, is_digit); }
bool has_odd_quote(std::string_view line) { return std::ranges::count(line, '"') % 2 != 0; }
bool is_filler(char c) { return c == ' ' || c == '\t' || c == '"' || c == ',' || c == ';'; }

/// How surely a name means the column of positions: 0 is surest. A name that only begins with one
/// of ours, such as "moves played", comes after all the exact ones.
constexpr std::size_t kNoRank = 2 * kPositionNames.size();
std::size_t rank_of(std::string_view name) {
  const std::string_view word = name.substr(0, name.find(' '));
  const auto* const found = std::ranges::find(kPositionNames, word);
  if (found == kPositionNames.end()) return kNoRank;
  return static_cast<std::size_t>(found - kPositionNames.begin()) +
         (word == name ? 0 : kPositionNames.size());
}

std::size_t rank_of(const Header& header) { return rank_of(header.names[header.moves]); }

/// The header with these names. Its rank says whether any of them is one of ours.
Header header_of(Cells names, char delimiter) {
  Header header{std::move(names), delimiter};
  header.spelling = header.names;
  for (std::size_t column = 0; column < header.names.size(); ++column) {
    header.names[column] = in_lower_case(header.names[column]);
    if (rank_of(header.names[column]) < rank_of(header)) header.moves = column;
  }
  return header;
}

bool is_object(std::string_view line) {
  const std::string_view text = trimmed(line);
  if (!text.starts_with('{')) return false;
  const std::string_view inside = trimmed(text.substr(1));
  return inside.starts_with('"') || inside.starts_with('}');
}

/// The delimiter that a line such as "sep=;" declares, or zero.
char declared_by(std::string_view line) {
  if (line.starts_with('"')) line.remove_prefix(1);
  constexpr std::size_t kAt = 4;
  const bool declares = line.size() > kAt && in_lower_case(line.substr(0, kAt)) == "sep=" &&
                        std::ranges::all_of(line.substr(kAt + 1), is_filler);
  return declares && line[kAt] != '"' ? line[kAt] : '\0';
}

}  // namespace

std::optional<std::size_t> Header::find(std::string_view name) const {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<std::size_t>(found - names.begin());
}

std::optional<std::string_view> Row::cell(std::string_view name) const {
  const auto column = header == nullptr ? std::nullopt : header->find(name);
  if (!column || *column >= cells.size()) return std::nullopt;
  return unguarded(cells[*column]);
}

RowReader::RowReader(LineReader& lines, std::size_t longest, IsPosition is_position)
    : lines_(lines), longest_(longest), is_position_(std::move(is_position)) {}

std::optional<std::string_view> RowReader::peek(milliseconds patience) {
  while (true) {
    line_end_ = 0;
    const auto line = lines_.peek(line_end_, patience);
    if (!line || !is_skipped(*line)) return line;
    lines_.skip(line_end_, 1);
  }
}

char RowReader::delimiter_for(std::string_view line) const {
  return declared_delimiter_ != 0 ? declared_delimiter_ : delimiter_of(line);
}

bool RowReader::is_skipped(std::string_view line) {
  const auto* const first = std::ranges::find_if_not(line, is_filler);
  const auto opens_quote = [&] {
    return std::find(line.begin(), first, '"') != first && has_odd_quote(line);
  };
  if (first == line.end()) return line.size() < longest_ && !opens_quote();
  if (!settled_ && declared_by(line) != 0) {
    declared_delimiter_ = declared_by(line);
    return true;
  }
  if (*first != '#' || opens_quote()) return false;
  const std::string_view text(first, line.end());
  const std::string_view cell = trimmed(text.substr(0, text.find_first_of(",;\t\"")));
  if (is_error_cell(cell.substr(0, cell.find(' '))) || is_link(text)) return false;
  // A first column of row numbers may be headed "#".
  if (const auto header = cell == "#" ? as_header(line) : std::nullopt) return rank_of(*header) > 0;
  if (!header_ || header_->delimiter == 0) return true;
  // Under a header, "#" may begin a label such as "#1", or the text of a later cell.
  const Cells& cells = splitter_.split(line, header_->delimiter);
  if (cells.size() <= header_->moves) return true;
  if (!cells.front().starts_with('#')) return false;
  const std::string moves = cells[header_->moves];
  const bool may_be_label = line.starts_with('"') || (text.size() > 1 && text[1] != ' ');
  return header_->moves == 0 || !may_be_label || moves.empty() ||
         !(is_error_cell(moves) || is_position_(moves));
}

const Row* RowReader::next(milliseconds patience) {
  while (const auto line = peek(patience)) {
    row_.line = lines_.number() + 1;
    row_.text = *line;
    row_.header = header_ ? &*header_ : nullptr;
    row_.delimiter = 0;
    row_.declared = declared_delimiter_ != 0;
    row_.json = is_object(*line);
    row_.fault.clear();
    if (line->size() >= longest_) {
      row_.text = {};
      row_.cells.clear();
      row_.fault = "the line is too long";
      lines_.skip(line_end_, 1);
    } else if (!settled_ && trimmed(*line).starts_with("[{")) {
      throw InputError(fmt::format(
          "line {} begins a JSON list: give one object on each line, as JSON Lines", row_.line));
    } else if (row_.json) {
      read_object();
      lines_.skip(line_end_, 1);
    } else if (take_header(*line) || (!settled_ && is_title(*line))) {
      lines_.skip(line_end_, 1);
      continue;
    } else if (!read_cells(patience)) {
      return nullptr;
    } else if (!settled_ && !header_ && lines_.number() > row_.line && take_wrapped_header()) {
      continue;
    }
    if (!settled_ && ++unsettled_rows_ > kMostTitles) settle();
    return &row_;
  }
  return nullptr;
}

std::optional<Header> RowReader::as_header(std::string_view line) {
  std::optional<Header> best;
  const char own = delimiter_for(line);
  // A name may hold a semicolon where commas part the columns.
  for (const char delimiter : {own, own == ';' && declared_delimiter_ == 0 ? ',' : own}) {
    if (splitter_.begin(line, delimiter == 0 ? '\t' : delimiter) != State::whole) continue;
    Header header = header_of(splitter_.cells(), delimiter);
    if (rank_of(header) < (best ? rank_of(*best) : kNoRank)) best = std::move(header);
  }
  if (!best || best->moves == 0) return best;
  // A position may have a note such as "opening". On a wide board, "id" is two moves.
  const std::string& first = best->names.front();
  const bool may_be_position = !first.empty() && (rank_of(*best) > 0 || has_digit(first));
  return may_be_position && is_position_(first) ? std::nullopt : best;
}

bool RowReader::take_header(std::string_view line) {
  // Files that were joined have a header each.
  if (header_ && line == header_text_) return true;
  if (settled_ && (has_digit(line) || in_lower_case(line).find(kMoves) == kNowhere)) return false;
  std::optional<Header> header = as_header(line);
  if (!header) return false;
  const std::size_t rank = rank_of(*header);
  if (header_ && header_->delimiter != 0) {
    // A row with a note such as "moves" is still a row.
    const Cells& cells = splitter_.split(line, header_->delimiter);
    const std::string moves = header_->moves < cells.size() ? cells[header_->moves] : "";
    if (header->moves != header_->moves && has_digit(moves) && is_position_(moves)) return false;
  }
  if (rank > 0 && (settled_ || (header_ && rank >= rank_of(*header_)))) return false;
  for (const std::string_view name : {"moves", "game", "move", "winner", "score", "lo", "hi"}) {
    if (std::ranges::count(header->names, name) > 1) {
      throw InputError(fmt::format("line {}: the header names `{}` twice", row_.line, name));
    }
  }
  header_ = std::move(header);
  header_text_ = line;
  return true;
}

bool RowReader::take_wrapped_header() {
  Header header = header_of(row_.cells, row_.delimiter);
  if (rank_of(header) > 0 || (header.moves > 0 && has_digit(header.names.front()))) return false;
  header_ = std::move(header);
  return true;
}

bool RowReader::is_title(std::string_view line) {
  const std::size_t rank = header_ ? rank_of(*header_) : kNoRank;
  if (rank == 0) return false;
  const char delimiter = delimiter_for(line);
  const Cells cells = splitter_.split(line, delimiter == 0 ? '\t' : delimiter);
  const std::string& moves = cells[header_ && header_->moves < cells.size() ? header_->moves : 0];
  if (is_error_cell(moves) || (!moves.empty() && is_position_(moves))) return false;
  const bool only_names = !has_digit(line) && !has_odd_quote(line);
  std::size_t offset = line_end_;
  for (std::size_t seen = 0; seen < kMostTitles && offset < longest_;) {
    const auto later = lines_.peek(offset, kWaitForContext);
    if (!later) break;
    if (is_object(*later)) return !is_digits(moves);
    // A line with an odd quote may be only the end of a header.
    const auto header = has_odd_quote(*later) ? std::nullopt : as_header(*later);
    if (header && rank_of(*header) < rank) return true;
    // No title has a position between it and the header.
    if (is_digits(trimmed(*later)) && is_position_(trimmed(*later))) break;
    seen += std::ranges::all_of(*later, is_filler) ? 0 : 1;
  }
  // A header with none of our names: the first column has the positions, unless it counts rows.
  if (delimiter != '\t' || !only_names || header_ || cells.front().size() == 1) return false;
  constexpr std::array<std::string_view, 7> kCounters{"", "id", "no", "no.", "nr", "index", "row"};
  if (std::ranges::count(kCounters, in_lower_case(cells.front())) > 0) {
    throw InputError(
        fmt::format("line {}: the header must name the column of positions `moves`", row_.line));
  }
  return unsettled_rows_ == 0;
}

bool RowReader::read_cells(milliseconds patience) {
  // Looking ahead may have moved the text.
  const auto first_line = [&] { return lines_.ahead().substr(0, line_end_ - 1); };
  row_.text = first_line();
  row_.delimiter =
      header_ && header_->delimiter != 0 ? header_->delimiter : delimiter_for(row_.text);
  if (row_.delimiter == 0 && row_.text.find('"') == kNowhere) {
    row_.cells.resize(1);
    row_.cells.front() = trimmed(row_.text);
    lines_.skip(line_end_, 1);
    return true;
  }

  State state = splitter_.begin(row_.text, row_.delimiter == 0 ? '\t' : row_.delimiter);
  std::size_t offset = line_end_;
  std::size_t count = 1;
  for (; state == State::open && count < kMostLines && !lines_.ended(offset); ++count) {
    const auto line = lines_.peek(offset, patience);
    if (!line && !lines_.ended(offset)) return false;
    if (!line || offset > longest_) break;
    state = splitter_.add(*line);
  }
  row_.text = first_line();
  if (state != State::whole) {
    // The lines that follow are rows of their own. Many writers of tabs never quote.
    offset = line_end_;
    count = 1;
    if (row_.delimiter == '\t') {
      splitter_.split(row_.text, '\t');
    } else {
      row_.fault = "a quoted cell is not closed, or text follows its closing quote";
    }
  }
  if (count > 1 && spanning_rows_++ == 0) first_span_ = {row_.line, row_.line + count - 1};
  row_.cells.swap(splitter_.cells());
  lines_.skip(offset, count);
  if (row_.fault.empty()) check_row();
  return true;
}

void RowReader::check_row() {
  if (!header_ || header_->delimiter == 0) {
    if (row_.cells.front().empty() && first_empty_ == 0) first_empty_ = row_.line;
    return;
  }
  std::size_t filled = row_.cells.size();
  while (filled > 0 && row_.cells[filled - 1].empty()) --filled;
  if (filled > header_->names.size()) {
    row_.fault = fmt::format(
        "the line has more fields than the header, which has {}: put a cell with a delimiter in "
        "quotes",
        header_->names.size());
  } else if (row_.cells.size() <= header_->moves) {
    row_.fault = "the line has no field of moves";
  } else if (const std::string& label = row_.cells.front();
             header_->moves > 0 && label.starts_with('#') && !is_error_cell(label) &&
             !row_.text.starts_with('"')) {
    row_.fault =
        "the line may be a comment or a row: put a space after the #, or the first cell in quotes";
  } else if (row_.cells[header_->moves].empty() && first_empty_ == 0) {
    // In the files that this program writes, an empty cell is no oversight.
    const bool ours = header_->find("to_move") || header_->find("origin") || header_->find("move");
    if (!ours) first_empty_ = row_.line;
  }
}

void RowReader::read_object() {
  members_.names.clear();
  members_.spelling.clear();
  row_.cells.clear();
  row_.header = &members_;
  const auto take = [&](const std::string& name, std::string_view value) {
    members_.names.push_back(in_lower_case(name));
    members_.spelling.push_back(name);
    row_.cells.emplace_back(value);
  };
  if (!visit_members(row_.text, take)) {
    row_.fault = "the line is not a JSON object";
    return;
  }
  members_.moves = members_.find(kMoves).value_or(0);
  const auto count = std::ranges::count(members_.names, kMoves);
  if (count != 1)
    row_.fault =
        count == 0 ? "the row has no `moves` that is a string" : "the row has `moves` twice";
}

std::optional<std::string> RowReader::warning() const {
  std::string text;
  if (spanning_rows_ > 0) {
    text = fmt::format("lines {} to {} were read as one row, as a quoted cell spans them",
                       first_span_.first, first_span_.second);
  }
  if (spanning_rows_ > 1) text += fmt::format(" ({} rows span lines)", spanning_rows_);
  if (first_empty_ > 0) {
    text += fmt::format("{}an empty cell of moves, first in line {}, was read as the empty board",
                        text.empty() ? "" : "; ", first_empty_);
  }
  return text.empty() ? std::nullopt : std::optional(text);
}

}  // namespace firstmove::input
