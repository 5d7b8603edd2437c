// The stones of one turn. They have no order.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <utility>

#include "solver/core/fact.h"
#include "solver/games/connect/shape.h"

namespace firstmove::connect {

/// A set of at most kMaxTurn cells. As a `Move`, each cell plus one takes ten bits, from the least
/// cell in the lowest bits on.
class Stones {
 public:
  Stones() = default;
  Stones(std::initializer_list<Cell> cells) {
    for (const Cell cell : cells) add(cell);
  }
  explicit Stones(Move move) {
    for (auto bits = static_cast<std::uint32_t>(move); bits != 0 && size_ < kMaxTurn;
         bits >>= kBits) {
      cells_[size_++] = static_cast<std::int16_t>((bits % (1U << kBits)) - 1);
    }
  }

  [[nodiscard]] Move move() const {
    std::uint32_t bits = 0;
    for (int at = size_ - 1; at >= 0; --at) bits = bits << kBits | (cells_[at] + 1U);
    return static_cast<Move>(bits);
  }

  void add(Cell cell) {
    if (has(cell)) return;
    auto carried = static_cast<std::int16_t>(cell);
    for (int at = 0; at < size_; ++at) {
      if (cells_[at] > carried) std::swap(cells_[at], carried);
    }
    cells_.at(size_++) = carried;
  }

  [[nodiscard]] Stones with(Cell cell) const {
    Stones more = *this;
    more.add(cell);
    return more;
  }

  [[nodiscard]] bool has(Cell cell) const {
    return cells_[0] == cell || cells_[1] == cell || cells_[2] == cell;
  }
  [[nodiscard]] bool within(const Stones& whole) const {
    return std::ranges::all_of(cells_, [&](Cell cell) { return cell < 0 || whole.has(cell); });
  }
  [[nodiscard]] Cells cells() const {
    Cells set{};
    for (const Cell cell : *this) put(set, cell);
    return set;
  }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Cell operator[](int at) const { return cells_[at]; }
  [[nodiscard]] const std::int16_t* begin() const { return cells_.data(); }
  [[nodiscard]] const std::int16_t* end() const { return cells_.data() + size_; }

  friend auto operator<=>(const Stones&, const Stones&) = default;

 private:
  static constexpr unsigned kBits = 10;

  std::array<std::int16_t, kMaxTurn> cells_{-1, -1, -1};
  std::int16_t size_ = 0;
};

}  // namespace firstmove::connect
