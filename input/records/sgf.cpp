// Plays the points, moves and set-ups of an SGF game.
#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "input/records/dialects.h"
#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::input {
namespace {

bool is_resignation(std::string_view move) { return move == "resign" || move == "forfeit"; }

class Reader {
 public:
  Reader(const SgfGame& sgf, const SgfDialect& dialect, std::size_t& line)
      : sgf_(sgf),
        dialect_(dialect),
        board_(dialect.game.empty),
        replay_(dialect.game, line),
        line_(line) {}

  Record read() {
    for (int place = 0; dialect_.starts_empty && std::cmp_less(place, board_.places.size());
         ++place)
      replay_.put(place, std::nullopt);
    for (std::span rest = sgf_.properties; !rest.empty();) {
      const auto end = std::ranges::upper_bound(rest, rest.front().node, {}, &SgfProperty::node);
      later_ = {end, rest.end()};
      // The properties of a node have no order.
      for (const auto step : {&Reader::set_up, &Reader::move, &Reader::turn, &Reader::comment}) {
        for (const SgfProperty& property : std::span(rest.begin(), end)) {
          line_ = property.line;
          (this->*step)(property);
        }
      }
      rest = later_;
    }
    // HexGui shows a set-up with Black to move, whatever its stones.
    const bool hex = board_.grid == Diagram::Grid::hexagons;
    return replay_.finish(
        {.players = {std::string(value_of(sgf_, "PB")), std::string(value_of(sgf_, "PW"))},
         .result = std::string(value_of(sgf_, "RE"))},
        hex ? std::optional(Side::first) : std::nullopt);
  }

 private:
  [[nodiscard]] Side side_of(char colour) const {
    return (colour == 'B') != dialect_.white_first ? Side::first : Side::second;
  }

  [[nodiscard]] Side side_to_play(const SgfProperty& turn) const {
    const std::string colour = in_lower_case(trimmed(turn.values.front()));
    if (colour == "b" || colour == "black" || colour == "1") return side_of('B');
    if (colour == "w" || colour == "white" || colour == "2") return side_of('W');
    throw InputError("PL takes B or W");
  }

  /// A cell's name, or a letter each for its column and row.
  [[nodiscard]] std::optional<int> find_place(std::string_view point) const {
    if (const auto place = dialect_.game.place_named(point)) return place;
    if (point.size() != 2) return std::nullopt;
    const int column = point[0] - 'a';
    const int row = point[1] - 'a';
    if (column < 0 || column >= board_.width || row < 0 || row >= board_.height)
      return std::nullopt;
    return ((dialect_.rows_from_top ? board_.height - 1 - row : row) * board_.width) + column;
  }

  [[nodiscard]] int place_of(std::string_view point) const {
    if (const auto place = find_place(point)) return *place;
    throw InputError(
        fmt::format("'{}' is no point of {}", excerpt(point), dialect_.game.game.title()));
  }

  /// Points that are run together, as in "i9l8".
  [[nodiscard]] Places places_of(std::string_view text) const {
    if (const auto place = find_place(text)) return {*place};
    Places places;
    while (!text.empty()) {
      const std::size_t digits = std::min(text.find_first_not_of(kDigits, 1), text.size());
      const std::string_view point = text.substr(0, digits > 1 ? digits : 2);
      places.push_back(place_of(point));
      text = after_any(text.substr(point.size()), kBlanks);
    }
    return places;
  }

  /// The same, or a rectangle, as in "aa:cc".
  [[nodiscard]] Places area_of(std::string_view text) const {
    const auto corners = split(text, ':');
    if (corners.size() != 2 || board_.width == 0) return places_of(text);
    const int from = place_of(corners[0]);
    const int to = place_of(corners[1]);
    const auto [left, right] = std::minmax({from % board_.width, to % board_.width});
    const auto [low, high] = std::minmax({from / board_.width, to / board_.width});
    Places places;
    for (int row = low; row <= high; ++row) {
      for (int column = left; column <= right; ++column)
        places.push_back((row * board_.width) + column);
    }
    return places;
  }

  void set_up(const SgfProperty& property) {
    if (property.name != "AB" && property.name != "AW" && property.name != "AE") return;
    for (const std::string& value : property.values) {
      for (const int place : area_of(in_lower_case(trimmed(value)))) {
        replay_.put(
            place, property.name == "AE" ? std::nullopt : std::optional(side_of(property.name[1])));
      }
    }
  }

  void move(const SgfProperty& property) {
    if (!is_move(property)) return;
    const Side side = side_of(property.name[0]);
    for (const std::string& value : property.values) play(side, in_lower_case(trimmed(value)));
    moved_in_ = property.node;
  }

  void play(Side side, const std::string& text) {
    if (text.empty() || text == "pass" || (text == "tt" && !find_place(text))) {
      replay_.pass(side);
    } else if (is_resignation(text)) {
      replay_.resign(side, text + "ed");
    } else if (text == "swap" || text == "swap-pieces" || text == "swap-sides") {
      if (std::exchange(swapped_, true) && text != "swap-sides")
        throw InputError("only the second move may be a swap");
      if (text != "swap-sides" && swap_flips()) {
        replay_.play(replay_.to_move(), "swap");
      } else {
        replay_.change_seats();
      }
    } else if (dialect_.game.traits.moves_pieces) {
      replay_.play(side, text);
    } else {
      for (const int place : places_of(text))
        replay_.play(side, dialect_.game.geometry.spots.at(place).name);
    }
  }

  /// Both kinds of swap have the same name, but only after a flip does the first player move next.
  [[nodiscard]] bool swap_flips() const {
    for (const SgfProperty& property : later_) {
      if (property.name == "PL") return side_to_play(property) == Side::first;
      if (is_move(property) && !is_resignation(in_lower_case(trimmed(property.values.front()))))
        return side_of(property.name[0]) == Side::first;
    }
    return dialect_.swap_flips;
  }

  /// In a node with a move, PL may name the side that made the move, and so is passed over.
  void turn(const SgfProperty& property) {
    if (property.name != "PL") return;
    const Side side = side_to_play(property);
    if (moved_in_ != property.node) replay_.give_turn(side);
  }

  void comment(const SgfProperty& property) {
    if (property.name == "C") replay_.comment(property.values.front());
  }

  const SgfGame& sgf_;
  SgfDialect dialect_;
  const Diagram& board_;
  Replay replay_;
  std::size_t& line_;
  /// The properties of the nodes after the one that is being read.
  std::span<const SgfProperty> later_;
  /// The last node that had a move.
  std::optional<std::size_t> moved_in_;
  bool swapped_ = false;
};

}  // namespace

Record read_sgf(const SgfGame& sgf, Games& games, std::size_t& line) {
  return Reader(sgf, dialect_of(sgf, games), line).read();
}

}  // namespace firstmove::input
