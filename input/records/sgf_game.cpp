// Works out from an SGF record's properties which game it is of, and which program wrote it.

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

#include "input/records/dialects.h"
#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::input {
namespace {

/// The values of GM.
constexpr int kUnnamed = 0;
constexpr int kGo = 1;
constexpr int kGomoku = 4;
constexpr int kLinesOfAction = 9;
constexpr int kHex = 11;
constexpr int kConnect6 = 511;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// A property's value in lower case, without spaces and hyphens.
std::string keyword_of(const SgfGame& sgf, std::string_view name) {
  return squeezed(value_of(sgf, name), " -_");
}

bool has_set_up(const SgfGame& sgf) {
  return !value_of(sgf, "AB").empty() || !value_of(sgf, "AW").empty();
}

/// Little Golem's Hex has no GM, and marks the first player's moves W.
bool is_golem_hex(const SgfGame& sgf) {
  const auto move = std::ranges::find_if(sgf.properties, is_move);
  return move != sgf.properties.end() && move->name == "W" &&
         std::ranges::none_of(move->values[0], is_digit) && value_of(sgf, "GM").empty() &&
         !value_of(sgf, "SZ").empty() && !has_set_up(sgf);
}

/// Where there is no GM, other things may show the game.
int guessed_number(const SgfGame& sgf) {
  const std::string event = keyword_of(sgf, "EV");
  if (event.starts_with("connect6")) return kConnect6;
  if (event.starts_with("hex") || is_golem_hex(sgf)) return kHex;
  int moves = 0;
  for (const SgfProperty& move : sgf.properties) {
    if (!is_move(move) || ++moves > 2) continue;
    // On Little Golem a node has a whole turn, and NCTU writes a point in capitals.
    constexpr std::size_t kLongestCell = 3;
    const std::string& text = move.values[0];
    const bool connect6 = std::ranges::any_of(text, is_digit)
                              ? trimmed(text).size() > kLongestCell
                              : text.size() == 2 && text != in_lower_case(text);
    if (connect6 || value_of(sgf, "SZ").empty()) return kConnect6;
  }
  return kUnnamed;
}

int number_of(const SgfGame& sgf, const Games& games) {
  const std::string_view text = value_of(sgf, "GM");
  if (text.empty()) return guessed_number(sgf);
  const int number = number_in(text).value_or(kUnnamed);
  if (number == kGomoku || number == kLinesOfAction || number == kHex || number == kConnect6 ||
      (number == kGo && games.wanted() != nullptr))
    return number;
  throw InputError(fmt::format(
      "GM[{}] is none of Hex (11), Connect6 (511), Lines of Action (9) and Gomoku (4){}",
      excerpt(text), number == kGo ? "; if the record is not of Go, name its game" : ""));
}

/// Other rules or another start make another game, whose winner may differ.
void check_rules(const SgfGame& sgf, int number) {
  const std::string rules = keyword_of(sgf, "RU");
  // Go editors write these into every file.
  bool known = is_one_of(rules, {"", "japanese", "chinese", "korean", "aga", "nz", "newzealand",
                                 "goe", "ing", "tromptaylor"});
  if (number == kHex) {
    known = known || is_one_of(rules, {"standard", "hex", "swap", "noswap"});
  } else if (number == kLinesOfAction) {
    known = known || is_one_of(rules, {"standard", "loa", "linesofaction"});
  } else if (number == kConnect6) {
    known = known || is_one_of(rules, {"standard", "connect6", "qlizzieconnect6"});
  } else {
    known = known || is_one_of(rules, {"freestyle", "freestylegomoku", "gomokufreestyle"});
  }
  if (!known) {
    const bool five = number == kGomoku || number == kGo;
    throw InputError(fmt::format("the record has the rules RU[{}], which are not supported{}",
                                 excerpt(value_of(sgf, "RU")),
                                 five ? ": only Freestyle is, where five or more win" : ""));
  }
  if (!is_one_of(keyword_of(sgf, "SU"), {"", "standard", "custom"})) {
    throw InputError(
        fmt::format("the record starts from SU[{}], which is not supported: set it up with "
                    "SU[Custom], AB and AW",
                    excerpt(value_of(sgf, "SU"))));
  }
}

/// "15x15", or empty if the record gives no size.
std::string size_of(const SgfGame& sgf) {
  std::string size(value_of(sgf, "SZ"));
  std::ranges::replace(size, ':', 'x');
  if (size.find_first_not_of("0123456789x") != kNowhere)
    throw InputError(fmt::format("SZ[{}] is no size", excerpt(size)));
  return size.empty() || size.find('x') != kNowhere ? size : size + "x" + size;
}

/// A record of Gomoku, of Go or of no named game may hold the game that the user names.
const RecordedGame& wanted_game(const SgfGame& sgf, Games& games, int number, std::string size) {
  const RecordedGame& wanted = games.named(games.wanted()->name());
  const int own = wanted.traits.sgf.game;
  const bool five = keyword_of(sgf, "RU").find("freestyle") != kNowhere;
  if (own != kGomoku && (five || (own != kConnect6 && number != kUnnamed))) {
    throw InputError(fmt::format("the record is of {}, not {}", number == kGo ? "Go" : "Gomoku",
                                 wanted.game.title()));
  }
  if (size.empty() && number == kGo) size = "19x19";
  if (!size.empty() && size != fmt::format("{}x{}", wanted.empty.width, wanted.empty.height)) {
    throw InputError(
        fmt::format("the record's board is {}, unlike that of {}", size, wanted.game.title()));
  }
  return wanted;
}

const RecordedGame& game_of(const SgfGame& sgf, Games& games, int number) {
  const std::string size = size_of(sgf);
  if (number == kHex) return games.of_family("hex:11", size);
  if (number == kConnect6) return games.of_family("connect6:19", size);
  if (number == kLinesOfAction) return games.of_family("loa:8", size);
  if (games.wanted() != nullptr) return wanted_game(sgf, games, number, size);
  if (number == kUnnamed)
    throw InputError("the record does not say what game it is of, so name one");
  return games.gomoku(size.empty() ? "15x15" : size);
}

/// Early HexGui and Benzene wrote "swap" or "swap-pieces" when the players only changed seats.
bool swap_flips(const SgfGame& sgf, std::string_view program) {
  if (program.empty()) return keyword_of(sgf, "US").find("twogtp") == kNowhere;
  constexpr std::string_view kEarly = "hexgui:0.";
  if (program.starts_with(kEarly))
    return program.size() > kEarly.size() + 1 && is_digit(program[kEarly.size() + 1]);
  // The HexGui of 2008 and 2009 called itself 1.0.
  return !program.starts_with("hexgui:1.0") && program.find("benzene") == kNowhere;
}

}  // namespace

std::string_view value_of(const SgfGame& sgf, std::string_view name) {
  const auto found = std::ranges::find(sgf.properties, name, &SgfProperty::name);
  return found == sgf.properties.end() ? "" : trimmed(found->values.front());
}

SgfDialect dialect_of(const SgfGame& sgf, Games& games) {
  const std::string program = keyword_of(sgf, "AP");
  const bool ours = program == "firstmove" && !value_of(sgf, "GN").empty();
  const int marked = number_of(sgf, games);
  const bool as_go = marked == kGomoku || marked == kGo;
  const bool six = is_one_of(keyword_of(sgf, "RU"), {"connect6", "qlizzieconnect6"});
  const int number = six && (as_go || marked == kUnnamed) ? kConnect6 : marked;
  check_rules(sgf, number);
  const RecordedGame& game =
      ours ? games.named(in_lower_case(value_of(sgf, "GN"))) : game_of(sgf, games, number);
  return {.game = game,
          .rows_from_top = as_go || game.traits.sgf.points == Sgf::Points::go,
          .white_first = number == kHex && is_golem_hex(sgf),
          .swap_flips = swap_flips(sgf, program),
          // Release 0.1.0 set up every piece of a board, and wrote no SU.
          .starts_empty = game.traits.moves_pieces &&
                          (keyword_of(sgf, "SU") == "custom" || (ours && has_set_up(sgf)))};
}

}  // namespace firstmove::input
