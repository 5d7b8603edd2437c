// The rules of a game, compiled to bit masks. Bit n is cell n, and sides are 0 and 1.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "solver/board/placement.h"
#include "solver/games/bits.h"

namespace firstmove::rule_based {

/// Counts bits inline. In the portable build, `count` is a call into the compiler's library.
template <class B>
[[gnu::always_inline]] inline int ones(B set) {
  int sum = 0;
  for (int index = 0; index < kWordsIn<B>; ++index) {
    std::uint64_t x = word_of(set, index);
    x -= x >> 1U & 0x5555555555555555ULL;
    x = (x & 0x3333333333333333ULL) + (x >> 2U & 0x3333333333333333ULL);
    sum +=
        static_cast<int>(((x + (x >> 4U)) & 0x0f0f0f0f0f0f0f0fULL) * 0x0101010101010101ULL >> 56U);
  }
  return sum;
}

inline constexpr std::size_t kSetsInAWord = 64;

template <class B>
struct Board {
  std::array<B, 2> stones{};
  /// The cells that can be played.
  B open{};
  /// The stones on the board.
  int ply = 0;
  int mover = 0;
  /// The stones left in the mover's turn, this one included.
  int left = 1;

  /// The mover and its stones left, in four bits.
  [[nodiscard]] unsigned phase() const { return mover + (2 * (left - 1)); }
};

template <class B>
struct WinCondition {
  std::vector<B> sets;
  /// The regions of all the joins, one join after another.
  std::vector<B> regions;
  /// Where each join's regions begin and end.
  std::vector<std::pair<int, int>> joins;
  std::vector<B> neighbours;

  /// `seeds`, and the cells of `own` that a chain within `own` joins to a seed.
  [[nodiscard]] B spread(B seeds, B own) const {
    B joined = seeds & own;
    for (B open = joined; any(open);) {
      const B more = neighbours[lowest(open)] & own & ~joined;
      open = but_lowest(open) | more;
      joined |= more;
    }
    return joined;
  }

  [[nodiscard]] bool reached_by(B own) const {
    for (const auto& [first, end] : joins) {
      // The groups that touch every region so far.
      B groups = own;
      for (int region = first; region + 1 < end; ++region) groups = spread(regions[region], groups);
      if (any(groups & regions[end - 1])) return true;
    }
    return std::ranges::any_of(sets, [&](B set) { return within(set, own); });
  }
};

template <class B>
class Masks {
 public:
  /// `rules.symmetries` must be filled in.
  explicit Masks(const Placement& rules)
      : cells(static_cast<int>(rules.below.size())),
        turn(rules.turn),
        misere(rules.misere),
        scored(rules.turn == 1 && rules.first_turn == 1 && rules.goals[0].joins.empty() &&
               rules.goals[1].joins.empty()),
        goals{compiled(rules.goals[0]), compiled(rules.goals[1])},
        above(cells),
        bytes_((cells + 7) / 8) {
    for (int cell = 0; cell < cells; ++cell) {
      put(all, cell);
      put(rules.below[cell] == Placement::kNothing ? floor : above[rules.below[cell]], cell);
      waiting_.push_back((cell / (2 * turn) * turn) + std::min(cell % (2 * turn), turn));
    }
    gravity = floor != all;
    for (const Places& map : rules.symmetries) add_symmetry(map, rules.symmetries);
    for (const int side : {0, 1}) {
      const std::span<const B> sets = goals[side].sets;
      for (std::size_t first = 0; first < sets.size(); first += kSetsInAWord)
        add_unblocked(sets.subspan(first, std::min(kSetsInAWord, sets.size() - first)),
                      unblocked_[side]);
    }
  }

  /// Roughly. A node goes through every set, and for a join through every cell several times.
  [[nodiscard]] std::uint64_t nodes_per_second() const {
    std::uint64_t steps = 64;
    for (const auto& goal : goals) steps += goal.sets.size() + (2 * goal.regions.size() * cells);
    return (std::uint64_t{1} << 28U) / steps;
  }

  [[nodiscard]] Board<B> board(std::array<B, 2> stones, int mover, int left) const {
    const B filled = stones[0] | stones[1];
    B open = floor;
    for (const int cell : Each(gravity ? filled : B{})) open |= above[cell];
    return {stones, open & ~filled, ones(filled), mover, left};
  }

  [[nodiscard]] B empty(const Board<B>& board) const {
    return all & ~(board.stones[0] | board.stones[1]);
  }

  /// Counts a stone of the turn, without placing it.
  [[nodiscard]] Board<B> moved_on(Board<B> board) const {
    ++board.ply;
    if (--board.left == 0) {
      board.mover = 1 - board.mover;
      board.left = turn;
    }
    return board;
  }

  [[nodiscard]] Board<B> play(Board<B> board, int cell) const {
    assert(has(board.open, cell));
    const B stone = only<B>(cell);
    board.stones = {board.stones[0] | (board.mover == 0 ? stone : B{}),
                    board.stones[1] | (board.mover == 0 ? B{} : stone)};
    board.open ^= stone | above[cell];
    assert(none(board.stones[0] & board.stones[1]) && within(board.open, empty(board)));
    return moved_on(board);
  }

  /// A bit for each of 64 of a side's sets, from number `first` on, that has none of the `stones`.
  [[nodiscard]] OneWord unblocked(int side, std::size_t first, B stones) const {
    OneWord sets = ~OneWord{};
    const OneWord* table = &unblocked_[side][first / kSetsInAWord * bytes_ * kByteValues];
    for (std::size_t at = 0; at < bytes_; ++at, table += kByteValues, stones >>= 8U)
      sets &= table[static_cast<std::uint8_t>(stones)];
    return sets;
  }

  /// How many more stones a side places, if the board fills up. It must not be full yet.
  [[nodiscard]] int stones_left(const Board<B>& board, int side) const {
    const int waiting = waiting_[std::max(cells - board.ply - board.left, 0)];
    return side == board.mover ? cells - board.ply - waiting : waiting;
  }

  /// The winner's score if stone number `ply` ends the game, as in Connect Four. Zero if the board
  /// is full before then.
  [[nodiscard]] int win_at(int ply) const {
    return ply > cells ? 0 : 1 + (scored ? (cells - ply) / 2 : 0);
  }

  /// The first player's cells, the second's, and the phase.
  [[nodiscard]] Position encode(const Board<B>& board) const {
    return {bytes_of(board.stones[0]) + bytes_of(board.stones[1]) +
            static_cast<char>(board.phase())};
  }

  [[nodiscard]] Board<B> decode(const Position& position) const {
    const std::string_view bytes = position.bytes;
    const int phase = static_cast<unsigned char>(bytes.at(2 * bytes_));
    return board({cells_in(bytes.substr(0, bytes_)), cells_in(bytes.substr(bytes_, bytes_))},
                 phase % 2, 1 + (phase / 2));
  }

  [[nodiscard]] std::string bytes_of(B set) const {
    std::string bytes(bytes_, '\0');
    for (std::size_t at = 0; at < bytes_; ++at) bytes[at] = static_cast<char>(set >> (8 * at));
    return bytes;
  }

  /// Reads a set of cells. Bytes of the wrong length stand for all cells.
  [[nodiscard]] B cells_in(std::string_view bytes) const {
    if (bytes.size() != bytes_) return all;
    B set{};
    for (std::size_t at = 0; at < bytes_; ++at)
      set |= B{static_cast<unsigned char>(bytes[at])} << (8 * at);
    return set & all;
  }

  [[nodiscard]] int symmetries() const { return static_cast<int>(inverses_.size()); }
  [[nodiscard]] int inverse(int symmetry) const { return inverses_[symmetry]; }

  /// Maps a set by a symmetry, a byte at a time, from a table.
  [[nodiscard]] B image(B set, int symmetry) const {
    B image{};
    const B* table = &images_[symmetry * bytes_ * kByteValues];
    for (std::size_t at = 0; at < bytes_; ++at, table += kByteValues, set >>= 8U)
      image |= table[static_cast<std::uint8_t>(set)];
    return image;
  }

  [[nodiscard]] B image_of_cell(int cell, int symmetry) const {
    return images_[(((symmetry * bytes_) + (cell / 8)) * kByteValues) + (1U << (cell % 8))];
  }

  [[nodiscard]] std::array<B, 2> image(const std::array<B, 2>& stones, int symmetry) const {
    return {image(stones[0], symmetry), image(stones[1], symmetry)};
  }

  /// A symmetry that leads to the least image.
  [[nodiscard]] int folding(const std::array<B, 2>& stones) const {
    std::pair least(stones, 0);
    for (int symmetry = 1; symmetry < symmetries(); ++symmetry)
      least = std::min(least, {image(stones, symmetry), symmetry});
    return least.second;
  }

  int cells;
  int turn;
  bool misere;
  /// Whether a score tells how soon the game ends.
  bool scored;
  bool gravity = false;
  std::array<WinCondition<B>, 2> goals;
  B all{};
  /// The cells that rest on no other cell.
  B floor{};
  /// For each cell: the one that rests on it, as a set.
  std::vector<B> above;

 private:
  static constexpr std::size_t kByteValues = 256;

  static B mask_of(const Places& places) {
    B set{};
    for (const int place : places) put(set, place);
    return set;
  }

  [[nodiscard]] WinCondition<B> compiled(const Placement::WinCondition& from) const {
    WinCondition<B> goal;
    for (const Places& line : from.lines) goal.sets.push_back(mask_of(line));
    for (const auto& regions : from.joins) {
      goal.joins.emplace_back(goal.regions.size(), goal.regions.size() + regions.size());
      for (const Places& region : regions) goal.regions.push_back(mask_of(region));
    }
    for (const Places& around : from.neighbours) goal.neighbours.push_back(mask_of(around));
    goal.neighbours.resize(cells);
    return goal;
  }

  void add_unblocked(std::span<const B> sets, std::vector<OneWord>& table) const {
    for (std::size_t at = 0; at < bytes_; ++at) {
      for (std::size_t byte = 0; byte < kByteValues; ++byte) {
        const B stones = static_cast<B>(byte) << (8 * at);
        OneWord& word = table.emplace_back();
        for (std::size_t index = 0; index < sets.size(); ++index)
          word |= static_cast<OneWord>(none(sets[index] & stones)) << index;
      }
    }
  }

  void add_symmetry(const Places& map, const std::vector<Places>& group) {
    Places back(cells);
    for (int cell = 0; cell < cells; ++cell) back[map[cell]] = cell;
    inverses_.push_back(static_cast<int>(std::ranges::find(group, back) - group.begin()));
    for (int first = 0; first < cells; first += 8) {
      const std::size_t table = images_.size();
      images_.emplace_back();
      for (std::uint64_t byte = 1; byte < kByteValues; ++byte) {
        const int cell = first + lowest(byte);
        images_.push_back(images_[table + but_lowest(byte)] |
                          (cell < cells ? only<B>(map[cell]) : B{}));
      }
    }
  }

  std::size_t bytes_;
  /// For each number of stones, how many of them go to the side whose turn comes first.
  std::vector<int> waiting_;
  std::vector<int> inverses_;
  std::vector<B> images_;
  std::array<std::vector<OneWord>, 2> unblocked_;
};

}  // namespace firstmove::rule_based
