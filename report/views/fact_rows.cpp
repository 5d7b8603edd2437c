#include "report/views/fact_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "analysis/steps.h"
#include "input/tabular/position_reader.h"
#include "solver/core/error.h"

namespace firstmove::report {
namespace {

constexpr int kVersion = 1;

struct Column {
  const char* name;
  bool number;
};

constexpr std::array<Column, 11> kColumns{{{"version", true},
                                           {"game", false},
                                           {"moves", false},
                                           {"winner", false},
                                           {"score", true},
                                           {"lo", true},
                                           {"hi", true},
                                           {"best", false},
                                           {"work", true},
                                           {"origin", false},
                                           {"witness", false}}};

std::string hexadecimal(std::string_view bytes) {
  std::string digits;
  for (const char byte : bytes) digits += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  return digits;
}

template <class Number>
Number number_in(std::string_view name, std::string_view text, int base = 10) {
  constexpr std::string_view kMinusSign = "\u2212";
  std::string plain(text.starts_with('+') ? text.substr(1) : text);
  if (plain.starts_with(kMinusSign)) plain.replace(0, kMinusSign.size(), "-");
  const auto number =
      input::parse_number<Number>(input::digits_of_float(plain).value_or(plain), base);
  if (!number)
    throw InputError(fmt::format("'{}' is no number for `{}`", text.substr(0, 40), name));
  return *number;
}

/// "1258" for "1,258", and for the same with the separators of other countries.
std::string ungrouped(std::string_view text) {
  constexpr std::size_t kGroup = 3;
  const std::size_t lead = text.find_first_not_of("0123456789");
  if (lead == 0 || lead > kGroup) return std::string(text);
  for (const std::string_view separator : {",", ".", " ", "'", "\u00a0", "\u202f", "\u2019"}) {
    std::string digits(text.substr(0, lead));
    std::string_view rest = text.substr(lead);
    while (rest.starts_with(separator) && rest.size() >= separator.size() + kGroup &&
           input::is_digits(rest.substr(separator.size(), kGroup))) {
      digits += rest.substr(separator.size(), kGroup);
      rest.remove_prefix(separator.size() + kGroup);
    }
    // Only decimals may follow.
    if (digits.size() > lead && (rest.empty() || rest.starts_with('.') || rest.starts_with(',')))
      return digits.append(rest);
  }
  return std::string(text);
}

std::string bytes_in(std::string_view digits) {
  if (digits.size() % 2 != 0) throw InputError("`witness` has an odd number of digits");
  std::string bytes;
  for (std::size_t at = 0; at < digits.size(); at += 2) {
    bytes += static_cast<char>(number_in<unsigned char>("witness", digits.substr(at, 2), 16));
  }
  return bytes;
}

const std::string* field(const input::Fields& row, std::string_view name) {
  const auto found = row.find(name);
  return found == row.end() ? nullptr : &found->second;
}

/// For the side to move.
Interval bounds_in(const input::Fields& row, Side mover) {
  Interval bounds;
  const auto narrow = [&](Interval more) { bounds = intersect(bounds, more); };
  for (const std::string_view name : {"score", "lo", "hi"}) {
    const std::string* text = field(row, name);
    if (text == nullptr) continue;
    const Score score{number_in<std::int8_t>(name, *text)};
    narrow({name == "hi" ? kLowestScore : score, name == "lo" ? kHighestScore : score});
  }
  const std::string* winner = field(row, "winner");
  if (winner == nullptr || *winner == name_of(Winner::unknown)) return bounds;
  if (*winner == name_of(Winner::draw)) {
    narrow({kDraw, kDraw});
  } else if (*winner == name_of(Winner::first) || *winner == name_of(Winner::second)) {
    narrow(across(*winner == name_of(mover) ? Turn::stays : Turn::passes, {.lo = kSlowestWin}));
  } else {
    throw InputError(fmt::format("`winner` is first, second, draw or unknown, not '{}'", *winner));
  }
  return bounds;
}

Move move_in(const Game& game, const Line& line, const std::string& text) {
  const std::optional<Move> move =
      game.parse_move(line, input::digits_of_float(text).value_or(text));
  if (!move) throw InputError(fmt::format("'{}' is no legal move there", text));
  return *move;
}

}  // namespace

void put_facts_header(std::string& out, Format format) {
  std::vector<std::string> names(kColumns.size());
  std::ranges::transform(kColumns, names.begin(), &Column::name);
  if (format != Format::json) put_header(out, format, names);
}

void put_fact(std::string& out, Format format, const Game& game, const Fact& fact, bool imported) {
  const Interval bounds = intersect(fact.bounds, game.limits(fact.position));
  const std::string lo = std::to_string(bounds.lo.value());
  const std::array<std::string, kColumns.size()> cells{
      std::to_string(kVersion),
      game.name(),
      game.moves_to(fact.position),
      std::string(name_of(winner_of(bounds, game.to_move(fact.position)))),
      bounds.exact() && game.traits().scores ? lo : "",
      lo,
      std::to_string(bounds.hi.value()),
      fact.move ? game.move_text(*fact.move) : "",
      std::to_string(fact.work),
      imported ? "imported" : "proven",
      hexadecimal(fact.witness)};
  if (format != Format::json) {
    put_row(out, format, cells);
    return;
  }
  for (std::size_t index = 0; const auto& [name, number] : kColumns) {
    const std::string& cell = cells.at(index++);
    if (cell.empty() && std::string_view(name) != "moves") continue;
    out += fmt::format(R"({0}"{1}":{2}{3}{2})", index == 1 ? '{' : ',', name, number ? "" : "\"",
                       cell);
  }
  out += "}\n";
}

Claim claim_in(const Game& game, const input::Fields& row, Notation notation) {
  if (const auto* version = field(row, "version");
      version != nullptr && number_in<int>("version", *version) != kVersion) {
    throw InputError(
        fmt::format("the row has version {}, and this program reads {}", *version, kVersion));
  }
  const std::string* moves = field(row, "moves");
  if (moves == nullptr) throw InputError("the row has no `moves`");
  if (notation.zero_based && (row.contains("move") || row.contains("best"))) {
    throw InputError("--zero-based is only for rows without `move` and `best`");
  }
  Line line = input::position_in(game, *moves, notation);
  Fact fact{.position = line.position, .bounds = bounds_in(row, game.to_move(line.position))};
  // A row of a table is about one move.
  if (const auto* move = field(row, "move")) {
    line = analysis::after(game, line, move_in(game, line, *move));
    fact = {line.position, across(turn_between(game, fact.position, line.position), fact.bounds)};
  }
  const Interval limits = game.limits(line.position);
  fact.bounds = intersect(fact.bounds, limits);
  if (!game.traits().draws && fact.bounds.lo == kDraw) fact.bounds.lo = kSlowestWin;
  if (!game.traits().draws && fact.bounds.hi == kDraw) fact.bounds.hi = kDraw.below();
  if (fact.bounds.empty()) {
    throw Contradiction("its fields exclude each other, or the rules exclude them");
  }
  if (const auto* best = field(row, "best")) {
    const Move move = move_in(game, line, *best);
    if (fact.bounds.lo > limits.lo) fact.move = move;
  }
  if (const auto* work = field(row, "work")) fact.work = number_in<Work>("work", ungrouped(*work));
  // A witness is in the frame of the folded position, and is of no use if the row is not.
  const std::string* witness = field(row, "witness");
  if (witness != nullptr && game.fold(line.position).position == line.position) {
    fact.witness = bytes_in(*witness);
  }
  return {std::move(line), std::move(fact)};
}

}  // namespace firstmove::report
