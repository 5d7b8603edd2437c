#include "solver/games/loa/rules.h"

#include <cstring>
#include <utility>

namespace firstmove::loa {
namespace {

/// The bits of a symmetry, in the order in which they are applied.
constexpr unsigned kMirror = 1;
constexpr unsigned kFlip = 2;
constexpr unsigned kTranspose = 4;

constexpr std::size_t kSideByte = 2 * sizeof(Squares);

static_assert(std::endian::native == std::endian::little, "words are stored as they lie in memory");

/// Exchanges the bits of `mask` with those that lie `distance` above them.
constexpr Squares exchanged(Squares squares, Squares mask, unsigned distance) {
  const Squares different = (squares ^ (squares >> distance)) & mask;
  return squares ^ different ^ (different << distance);
}

}  // namespace

Position position_of(Pieces pieces, Side to_move) {
  if (to_move == Side::second) std::swap(pieces.own, pieces.other);
  const std::array words{pieces.own, pieces.other};
  Position position{std::string(kSideByte + 1, static_cast<char>(to_move))};
  std::memcpy(position.bytes.data(), words.data(), kSideByte);
  return position;
}

Side side_in(const Position& position) { return static_cast<Side>(position.bytes.at(kSideByte)); }

Pieces Rules::pieces(const Position& position) const {
  const bool first = side_in(position) == Side::first;
  std::array<Squares, 2> words{};
  std::memcpy(words.data(), position.bytes.data(), kSideByte);
  return first ? Pieces{words[0], words[1]} : Pieces{words[1], words[0]};
}

Rules::Rules(Variant variant) : variant_(variant), tracks_(64) {
  for (int row = 0; row < variant.size; ++row) {
    for (int column = 0; column < variant.size; ++column) {
      board_ |= bit((row * kStride) + column);
      tracks_[(row * kStride) + column] = {
          track_through(column, row, 1, 0), track_through(column, row, 0, 1),
          track_through(column, row, 1, 1), track_through(column, row, 1, -1)};
    }
  }
}

Rules::Track Rules::track_through(int column, int row, int right, int up) const {
  // The first takes each row of a column to a bit of its own, and the second adds up the rows.
  Track track{.squares = bit((row * kStride) + column),
              .gather = right == 0 ? Squares{0x0102040810204080} >> column : 0x0101010101010101};
  for (const int way : {0, 1}) {
    Squares over = 0;
    for (int length = 1;; ++length) {
      const int x = column + ((way == 0 ? length : -length) * right);
      const int y = row + ((way == 0 ? length : -length) * up);
      if (x < 0 || y < 0 || x >= variant_.size || y >= variant_.size) break;
      track.jumps.at(length).at(way) = {bit((y * kStride) + x), over};
      over |= bit((y * kStride) + x);
    }
    track.squares |= over;
  }
  return track;
}

Pieces Rules::start() const {
  const Squares bottom = bit(variant_.size - 1) - 2;
  const Squares rows = bottom | image(bottom, Symmetry{kFlip});
  return {rows, image(rows, Symmetry{kTranspose})};
}

MoveList Rules::moves(Pieces pieces) const {
  MoveList list;
  for (Squares rest = pieces.own; rest != 0; rest &= rest - 1) {
    const int from = std::countr_zero(rest);
    for (Squares to = targets(pieces, from); to != 0; to &= to - 1)
      list.add(move_of(from, std::countr_zero(to)));
  }
  if (list.size() == 0) list.add(kPass);
  return list;
}

std::size_t Rules::steps_to(Pieces pieces, Squares allowed, Steps& steps) const {
  std::size_t count = 0;
  Squares any = 0;
  for (Squares rest = pieces.own; rest != 0; rest &= rest - 1) {
    const Squares staying = pieces.own ^ (rest & -rest);
    const Squares all = targets(pieces, std::countr_zero(rest));
    any |= all;
    for (Squares to = all & allowed; to != 0; to &= to - 1) steps[count++] = staying | (to & -to);
  }
  if (any == 0) steps[count++] = pieces.own;
  return count;
}

std::size_t Rules::steps(Pieces pieces, Steps& after) const {
  return steps_to(pieces, board_, after);
}

/// A move that captures nothing leaves its line with as many pieces, so it can be taken back.
std::size_t Rules::steps_back(Pieces pieces, Steps& before) const {
  return steps_to(pieces, ~pieces.other, before);
}

std::optional<Move> Rules::win_among(Pieces pieces, Squares movers, Squares goals) const {
  for (; movers != 0; movers &= movers - 1) {
    const int from = std::countr_zero(movers);
    for (Squares to = targets(pieces, from) & goals; to != 0; to &= to - 1) {
      const Move move = move_of(from, std::countr_zero(to));
      if (outcome(after(pieces, move)) == kLoss) return move;
    }
  }
  return std::nullopt;
}

/// The piece must land beside every group, except one that was only that piece. Mostly no square is
/// beside so many, and then no move is looked at.
std::optional<Move> Rules::winning_move(Pieces pieces) const {
  // The squares beside all the groups so far, and those beside all but one lone piece at most.
  Squares beside_all = ~pieces.own;
  Squares beside_most = beside_all;
  Squares lone = 0;
  for (Squares rest = pieces.own; rest != 0;) {
    const Squares group = first_group(rest);
    rest ^= group;
    beside_most &= halo(group);
    if ((group & (group - 1)) == 0) {
      lone |= group;
      beside_most |= beside_all;
    }
    beside_all &= halo(group);
    if (beside_most == 0) return std::nullopt;
  }
  if (const auto move = win_among(pieces, lone, beside_most)) return move;
  return beside_all == 0 ? std::nullopt : win_among(pieces, pieces.own ^ lone, beside_all);
}

Squares Rules::image(Squares squares, Symmetry symmetry) const {
  const auto bits = static_cast<unsigned>(symmetry);
  const int spare = kStride - variant_.size;
  if ((bits & kMirror) != 0) {
    squares = exchanged(squares, 0x5555555555555555, 1);
    squares = exchanged(squares, 0x3333333333333333, 2);
    squares = exchanged(squares, 0x0f0f0f0f0f0f0f0f, 4) >> spare;
  }
  if ((bits & kFlip) != 0) squares = __builtin_bswap64(squares) >> (kStride * spare);
  if ((bits & kTranspose) != 0) {
    squares = exchanged(squares, 0x00aa00aa00aa00aa, 7);
    squares = exchanged(squares, 0x0000cccc0000cccc, 14);
    squares = exchanged(squares, 0x00000000f0f0f0f0, 28);
  }
  return squares;
}

Move Rules::image(Move move, Symmetry symmetry) const {
  if (move == kPass) return move;
  return move_of(std::countr_zero(image(bit(from_of(move)), symmetry)),
                 std::countr_zero(image(bit(to_of(move)), symmetry)));
}

/// Only the two quarter turns are not their own.
Symmetry Rules::inverse(Symmetry symmetry) {
  if (symmetry == Symmetry{kTranspose | kMirror}) return Symmetry{kTranspose | kFlip};
  return symmetry == Symmetry{kTranspose | kFlip} ? Symmetry{kTranspose | kMirror} : symmetry;
}

Symmetry Rules::folding(Pieces pieces) const {
  Symmetry best{};
  // In this order the start is its own least image.
  std::pair least(pieces.other, pieces.own);
  for (int number = 1; number < kSymmetries; ++number) {
    const auto symmetry = static_cast<Symmetry>(number);
    const Squares other = image(pieces.other, symmetry);
    if (other > least.first) continue;
    if (const std::pair turned(other, image(pieces.own, symmetry)); turned < least) {
      least = turned;
      best = symmetry;
    }
  }
  return best;
}

std::vector<Material::Mapping> Rules::symmetries() const {
  std::vector<Mapping> mappings(kSymmetries);
  for (int number = 0; number < kSymmetries; ++number) {
    for (Squares rest = board_; rest != 0; rest &= rest - 1) {
      mappings[number][std::countr_zero(rest)] = static_cast<std::uint8_t>(
          std::countr_zero(image(rest & -rest, static_cast<Symmetry>(number))));
    }
  }
  return mappings;
}

}  // namespace firstmove::loa
