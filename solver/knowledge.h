// What is known of positions with no search, and how it is known.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "solver/game.h"

namespace firstmove {

/// How a result is known, the most trusted way first.
enum class Basis : std::uint8_t { untold, rules, certificate, table, book, search, import };

/// "rules", and so on.
constexpr std::string_view word_for(Basis basis) {
  constexpr std::array<std::string_view, 7> kWords{"",     "rules",  "certificate", "table",
                                                   "book", "search", "import"};
  return kWords.at(static_cast<std::size_t>(basis));
}

/// Each look-up reads the sources of one basis. The rules always count, `search` includes the
/// tables and books, and `import` includes everything. Facts are in the frame of the position as it
/// is given.
class Knowledge {
 public:
  virtual ~Knowledge() = default;

  /// Those that have anything to say, the most trusted first. `rules` and `search` are always
  /// there.
  [[nodiscard]] virtual std::vector<Basis> bases() const = 0;

  /// The position's own fact.
  [[nodiscard]] virtual Fact look_up(const Position& position, Basis basis) const = 0;
  /// The same, narrowed by the witnesses of the positions on the way.
  [[nodiscard]] virtual Fact look_along(const Line& line, Basis basis) const = 0;
  /// What follows from the facts of its children alone.
  [[nodiscard]] virtual Fact infer(const Position& position, Basis basis) const = 0;
};

}  // namespace firstmove
