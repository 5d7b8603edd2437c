// Reasons that a person can follow, for the games that have them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "solver/diagram.h"
#include "solver/fact.h"

namespace firstmove {

struct Explanation {
  enum class Outcome : std::uint8_t { holds, fails, unknown };

  using Words = std::vector<std::string>;
  /// The same content for programs.
  struct Field {
    std::string name;
    std::variant<std::string, Words, std::vector<Words>> value;
  };

  Outcome outcome = Outcome::holds;
  /// The winning move that it starts from, if the winner is to move.
  std::optional<Move> move{};
  /// A game that follows it to the end, if it names every move of the winner.
  std::vector<Move> main_line{};
  Diagram diagram{};
  /// What the marks mean in the diagram's text, and in a picture.
  std::string text_key{};
  std::string picture_key{};
  std::vector<std::string> sentences{};
  std::vector<Field> fields{};
};

/// Whether to give up now.
using Interrupt = std::function<bool()>;

class Explainer {
 public:
  virtual ~Explainer() = default;

  /// Why the fact, which must say who wins, is so. `after` is the fact after its winning move, or
  /// else the same one. It searches for some seconds at most, and an interrupt only makes the
  /// reason less tidy.
  [[nodiscard]] virtual Explanation explain(const Fact& fact, const Fact& after,
                                            const Interrupt& interrupt) const = 0;

  /// Whether the pairing strategy in the text of a file wins. Throws InputError, naming the line.
  [[nodiscard]] virtual Explanation check_pairing(const Position& position, std::string_view text,
                                                  const Interrupt& interrupt) const = 0;
};

}  // namespace firstmove
