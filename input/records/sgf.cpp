// The dialects of SGF: which game a record is of, and what its points and moves mean.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "input/records/dialects.h"
#include "input/text/text.h"
#include "solver/core/error.h"
#include "solver/set_up.h"

namespace firstmove::input {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_move(const SgfProperty& property) { return property.name == "B" || property.name == "W"; }

std::string root_value(const SgfGame& sgf, std::string_view name) {
  const SgfNode& root = sgf.nodes.front();
  const auto found = std::ranges::find(root, name, &SgfProperty::name);
  return found == root.end() ? "" : std::string(trimmed(found->values.front()));
}

/// Of the first two.
std::vector<const SgfProperty*> first_moves(const SgfGame& sgf) {
  std::vector<const SgfProperty*> moves;
  for (const SgfNode& node : sgf.nodes) {
    const auto move = std::ranges::find_if(node, is_move);
    if (move != node.end() && moves.size() < 2) moves.push_back(&*move);
  }
  return moves;
}

/// Little Golem's Hex has no GM, and gives the first player the moves marked W.
bool is_golem_hex(const SgfGame& sgf) {
  const auto moves = first_moves(sgf);
  return root_value(sgf, "GM").empty() && !root_value(sgf, "SZ").empty() && !moves.empty() &&
         moves[0]->name == "W" && std::ranges::none_of(moves[0]->values[0], is_digit) &&
         root_value(sgf, "AB").empty() && root_value(sgf, "AW").empty();
}

/// Where there is no GM, other things show the game. Empty if nothing does.
std::string guessed_number(const SgfGame& sgf) {
  const std::string event = in_lower_case(root_value(sgf, "EV"));
  if (event.starts_with("connect6")) return "511";
  if (event.starts_with("hex") || is_golem_hex(sgf)) return "11";
  const auto moves = first_moves(sgf);
  if (root_value(sgf, "SZ").empty()) return moves.empty() ? "" : "511";
  // On Little Golem a node has a whole turn, and NCTU writes a point in capitals.
  constexpr std::size_t kLongestCell = 3;
  const auto is_connect6 = [](const SgfProperty* move) {
    const std::string& text = move->values[0];
    if (std::ranges::any_of(text, is_digit)) return trimmed(text).size() > kLongestCell;
    return text.size() == 2 && text != in_lower_case(text);
  };
  return std::ranges::any_of(moves, is_connect6) ? "511" : "";
}

/// A record with no size has that of the game that is wanted, or else the usual one.
const Game& sized_game(Games& games, const std::string& family, const std::string& size,
                       const std::string& usual) {
  if (size.empty() && games.wanted() != nullptr) return games.of_family(family);
  return games.named(family + ":" + (size.empty() ? usual : size));
}

const Game& game_of(const SgfGame& sgf, Games& games) {
  if (in_lower_case(root_value(sgf, "AP")) == "firstmove" && !root_value(sgf, "GN").empty()) {
    return games.named(in_lower_case(root_value(sgf, "GN")));
  }
  std::string size = root_value(sgf, "SZ");
  std::ranges::replace(size, ':', 'x');
  if (size.find_first_not_of("0123456789x") != std::string::npos) {
    throw InputError(fmt::format("SZ[{}] is no size", excerpt(size)));
  }
  const std::string sides = size.find('x') == std::string::npos ? size + "x" + size : size;
  std::string number = root_value(sgf, "GM");
  if (number.empty()) number = guessed_number(sgf);
  const Game* const wanted = games.wanted();
  if (number == "11") return sized_game(games, "hex", size, "11");
  if (number == "511")
    return size.empty() ? games.of_family("connect6") : games.named("connect6:" + sides);
  if (number == "9") return sized_game(games, "loa", size, "8");
  if (!number.empty() && number != "4") {
    throw InputError(fmt::format(
        "GM[{}] is none of Hex (11), Connect6 (511), Lines of Action (9) and Gomoku (4)",
        excerpt(number)));
  }
  if (wanted == nullptr) {
    if (number.empty()) throw InputError("the record does not say what game it is of, so name one");
    return games.named(fmt::format("connect:{}:k=5:p=1:q=1", size.empty() ? "15x15" : sides));
  }
  const Diagram board = empty_board(*wanted);
  if (!size.empty() && sides != fmt::format("{}x{}", board.width, board.height)) {
    throw InputError(
        fmt::format("the record's board is {}, unlike that of {}", sides, wanted->title()));
  }
  return *wanted;
}

class Reader {
 public:
  Reader(const SgfGame& sgf, const Game& game)
      : replay_(game), board_(empty_board(game)), reversed_(is_golem_hex(sgf)) {
    // Up to 0.9, HexGui wrote swap-pieces for what it now calls swap-sides.
    const std::string program = in_lower_case(root_value(sgf, "AP"));
    constexpr std::string_view kEarly = "hexgui:0.";
    swaps_pieces_ = !program.starts_with(kEarly) ||
                    (program.size() > kEarly.size() + 1 && is_digit(program[kEarly.size() + 1]));
  }

  Record read(const SgfGame& sgf, std::size_t& line) {
    for (const SgfNode& node : sgf.nodes) {
      // The properties of a node have no order.
      for (const auto step : {&Reader::set_up, &Reader::move, &Reader::comment}) {
        for (const SgfProperty& property : node) {
          line = property.line;
          (this->*step)(property);
        }
      }
    }
    return replay_.finish({.game = {},
                           .moves = {},
                           .players = {root_value(sgf, "PB"), root_value(sgf, "PW")},
                           .result = root_value(sgf, "RE")});
  }

 private:
  [[nodiscard]] Side side_of(char colour) const {
    return (colour == 'B') != reversed_ ? Side::first : Side::second;
  }

  [[noreturn]] void reject(std::string_view point) const {
    throw InputError(fmt::format("'{}' is no point of {}", excerpt(point), replay_.game().title()));
  }

  [[nodiscard]] std::optional<int> place_named(std::string_view name) const {
    const auto& spots = replay_.geometry().spots;
    const auto found = std::ranges::find(spots, name, &BoardGeometry::Spot::name);
    return found == spots.end() ? std::nullopt
                                : std::optional(static_cast<int>(found - spots.begin()));
  }

  /// A cell's name, or a letter each for its column and row.
  [[nodiscard]] int place_of(std::string_view point) const {
    if (const auto place = place_named(point)) return *place;
    if (point.size() != 2) reject(point);
    const int column = point[0] - 'a';
    const int row = point[1] - 'a';
    if (column < 0 || column >= board_.width || row < 0 || row >= board_.height) reject(point);
    const bool from_top = replay_.game().traits().sgf.points == Sgf::Points::go;
    return ((from_top ? board_.height - 1 - row : row) * board_.width) + column;
  }

  /// Points that are run together, as in "i9l8", or a rectangle, as in "aa:cc".
  [[nodiscard]] Places places_of(std::string_view text) const {
    if (const auto place = place_named(text)) return {*place};
    Places places;
    if (const auto corners = split(text, ':'); corners.size() == 2 && board_.width > 0) {
      const int from = place_of(corners[0]);
      const int to = place_of(corners[1]);
      const auto [left, right] = std::minmax({from % board_.width, to % board_.width});
      const auto [low, high] = std::minmax({from / board_.width, to / board_.width});
      for (int row = low; row <= high; ++row) {
        for (int column = left; column <= right; ++column)
          places.push_back((row * board_.width) + column);
      }
      return places;
    }
    while (!text.empty()) {
      const std::size_t digits = std::min(text.find_first_not_of("0123456789", 1), text.size());
      const std::string_view point = text.substr(0, digits > 1 ? digits : 2);
      places.push_back(place_of(point));
      text = trimmed(text.substr(point.size()));
    }
    return places;
  }

  void set_up(const SgfProperty& property) {
    if (property.name == "PL") {
      const std::string colour = in_lower_case(trimmed(property.values.front()));
      if (colour != "b" && colour != "w") throw InputError("PL takes B or W");
      replay_.give_turn(side_of(colour == "b" ? 'B' : 'W'));
    }
    if (property.name != "AB" && property.name != "AW" && property.name != "AE") return;
    for (const std::string& value : property.values) {
      for (const int place : places_of(in_lower_case(trimmed(value)))) {
        replay_.put(
            place, property.name == "AE" ? std::nullopt : std::optional(side_of(property.name[1])));
      }
    }
  }

  void move(const SgfProperty& property) {
    if (!is_move(property)) return;
    const Side side = side_of(property.name[0]);
    for (const std::string& value : property.values) move(side, in_lower_case(trimmed(value)));
  }

  void move(Side side, const std::string& text) {
    if (text.empty() || text == "pass" || text == "tt") {
      replay_.pass(side);
    } else if (text == "resign" || text == "forfeit") {
      replay_.resign(side, text + "ed");
    } else if (text == "swap" || text == "swap-pieces" || text == "swap-sides") {
      // When the players change sides, the board and the colour to move stay as they are.
      if (swaps_pieces_ && text != "swap-sides") replay_.play(replay_.to_move(), "swap");
    } else if (replay_.game().traits().moves_pieces) {
      replay_.play(side, text);
    } else {
      for (const int place : places_of(text))
        replay_.play(side, replay_.geometry().spots.at(place).name);
    }
  }

  void comment(const SgfProperty& property) {
    if (property.name == "C") replay_.comment(property.values.front());
  }

  Replay replay_;
  Diagram board_;
  bool reversed_;
  bool swaps_pieces_ = true;
};

}  // namespace

Record read_sgf(const SgfGame& sgf, Games& games, std::size_t& line) {
  return Reader(sgf, game_of(sgf, games)).read(sgf, line);
}

}  // namespace firstmove::input
