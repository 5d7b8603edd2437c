#include "input/tabular/cells.h"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <new>

#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::input {

CellSplitter::CellSplitter()
    : parser_(new csv_parser, [](csv_parser* parser) {
        csv_free(parser);
        std::default_delete<csv_parser>()(parser);
      }) {
  constexpr std::size_t kBufferGrowth = std::size_t{1} << 16U;
  csv_init(parser_.get(), CSV_STRICT | CSV_REPALL_NL);
  csv_set_blk_size(parser_.get(), kBufferGrowth);
  // By default a tab is padding too, even where it is the delimiter.
  csv_set_space_func(parser_.get(), [](unsigned char c) { return c == ' ' ? 1 : 0; });
}

CellSplitter::State CellSplitter::begin(std::string_view line, char delimiter) {
  if (line.find('"') == kNowhere) {
    cut_at_every(delimiter, line);
    return State::whole;
  }
  if (!whole_) csv_fini(parser_.get(), nullptr, nullptr, nullptr);
  csv_set_delim(parser_.get(), static_cast<unsigned char>(delimiter));
  cells_.clear();
  whole_ = false;
  return add(line);
}

void CellSplitter::cut_at_every(char delimiter, std::string_view line) {
  std::size_t count = 0;
  for (std::size_t end = 0; end != kNowhere; ++count) {
    end = line.find(delimiter);
    if (count == cells_.size()) cells_.emplace_back();
    cells_[count] = trimmed(line.substr(0, end));
    line.remove_prefix(end + 1);
  }
  cells_.resize(count);
}

CellSplitter::State CellSplitter::add(std::string_view line) {
  const auto on_cell = [](void* text, std::size_t size, void* self) {
    static_cast<CellSplitter*>(self)->cells_.emplace_back(
        trimmed({static_cast<const char*>(text), size}));
  };
  const auto on_row = [](int /*end*/, void* self) {
    static_cast<CellSplitter*>(self)->whole_ = true;
  };
  const auto parse = [&](std::string_view text) {
    const std::size_t read =
        csv_parse(parser_.get(), text.data(), text.size(), on_cell, on_row, this);
    if (read < text.size() && csv_error(parser_.get()) != CSV_EPARSE) throw std::bad_alloc();
    return read;
  };
  for (std::size_t read = parse(line); read < line.size(); read = parse(line)) {
    if (parser_->quoted != 0) return State::broken;
    csv_set_opts(parser_.get(), CSV_REPALL_NL);
    parse(line.substr(read, 1));
    csv_set_opts(parser_.get(), CSV_STRICT | CSV_REPALL_NL);
    line.remove_prefix(read + 1);
  }
  parse("\n");
  return whole_ ? State::whole : State::open;
}

Cells& CellSplitter::split(std::string_view line, char delimiter) {
  if (begin(line, delimiter) != State::whole) cut_at_every(delimiter, line);
  return cells_;
}

char delimiter_of(std::string_view line) {
  std::string unquoted;
  if (line.find('"') != kNowhere) {
    bool quoted = false;
    // Only at the start of a cell does a quote open.
    char before = ',';
    for (const char c : line) {
      if (c == '"') quoted = !quoted && std::string_view(",;\t\"").find(before) != kNowhere;
      if (!quoted) unquoted += c;
      if (c != ' ') before = c;
    }
    line = unquoted;
  }
  for (const char delimiter : {'\t', ';', ','}) {
    if (line.find(delimiter) != kNowhere) return delimiter;
  }
  return 0;
}

bool is_error_cell(std::string_view cell) {
  constexpr std::array<std::string_view, 12> kErrors{
      "#n/a",   "#ref!", "#value!", "#name?", "#div/0!",       "#num!",
      "#null!", "#n/d",  "#n/b",    "#nv",    "#getting_data", "#field!"};
  if (cell.size() < 3 || !cell.starts_with('#')) return false;
  // Newer errors, and those of other languages, are one word in capitals: #SPILL!, #WERT!, #NOM?.
  const auto in_words = [](char c) { return c == ' ' || c == '#' || (c >= 'a' && c <= 'z'); };
  return std::ranges::count(kErrors, in_lower_case(cell)) > 0 ||
         ((cell.ends_with('!') || cell.ends_with('?')) &&
          std::ranges::none_of(cell.substr(1), in_words));
}

std::string_view unguarded(std::string_view cell) {
  if (cell.size() > 1 && cell.starts_with('\'') && !cell.ends_with('\'')) return cell.substr(1);
  if (cell.size() > 2 && cell.starts_with("=\"") && cell.ends_with('"'))
    return cell.substr(2, cell.size() - 3);
  return cell;
}

void fail_on_float(std::string_view cell) {
  throw InputError(fmt::format(
      "'{}' was saved as a floating-point number, which loses digits: save the column as text",
      excerpt(cell)));
}

bool looks_rounded(std::string_view cell) {
  // A spreadsheet keeps 15 digits, and the shortest form of a double has up to 17.
  constexpr std::size_t kKept = 15;
  constexpr std::size_t kShortest = 17;
  if (cell.size() <= kKept || !is_digits(cell)) return false;
  if (cell.ends_with('0') && cell.find_first_not_of('0', kShortest) == kNowhere) return true;
  const std::optional<double> number = parse_number<double>(cell);
  return cell.size() >= kShortest && number && fmt::format("{:.0f}", *number) == cell;
}

std::optional<std::string> digits_of_float(std::string_view cell) {
  // A double holds every whole number up to this one.
  constexpr std::string_view kLargestExact = "9007199254740992";
  if (cell.find('.') == kNowhere && cell.find(',') == kNowhere && cell.find('+') == kNowhere)
    return std::nullopt;
  const std::size_t sign = cell.starts_with('-') || cell.starts_with('+') ? 1 : 0;
  const auto digits_from = [&](std::size_t begin) {
    return cell.substr(begin, cell.find_first_not_of(kDigits, begin) - begin);
  };
  const std::string_view whole = digits_from(sign);
  const std::size_t point = sign + whole.size();
  if (whole.empty() || point == cell.size()) return std::nullopt;
  const bool pointed = cell[point] == '.' || cell[point] == ',';
  const std::string_view fraction = pointed ? digits_from(point + 1) : "";
  const std::string_view rest = cell.substr(pointed ? point + 1 + fraction.size() : point);
  std::size_t exponent = 0;
  // Without the sign or a fraction, "1.e4" is a numbered move.
  const bool signed_power = rest.size() > 1 && rest[1] == '+';
  const std::string_view power =
      rest.substr(std::min<std::size_t>(rest.size(), signed_power ? 2 : 1));
  const bool scientific = whole.size() == 1 && is_digits(power) && is_among("eE", rest.front()) &&
                          (signed_power || (!fraction.empty() && cell[point] == '.')) &&
                          std::from_chars(power.begin(), power.end(), exponent).ec == std::errc{};
  if (!scientific && (!rest.empty() || fraction.empty())) return std::nullopt;
  if (fraction.find_first_not_of('0', exponent) != kNowhere) return std::nullopt;
  const std::string digits = std::string(whole).append(fraction.substr(0, exponent));
  if (exponent > fraction.size() || digits.size() > kLargestExact.size() ||
      (digits.size() == kLargestExact.size() && digits > kLargestExact)) {
    fail_on_float(cell);
  }
  return std::string(cell.substr(0, sign)) + digits;
}

}  // namespace firstmove::input
