// Reasons that a person can follow, for the games that have them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "solver/board/diagram.h"
#include "solver/core/fact.h"
#include "solver/core/stop_token.h"

namespace firstmove {

struct Explanation {
  enum class Outcome : std::uint8_t { holds, fails, unknown };

  using Words = std::vector<std::string>;
  struct Field;
  using Record = std::vector<Field>;
  /// The same content for programs.
  struct Field {
    std::string name;
    std::variant<std::string, Words, std::vector<Words>, std::vector<Record>> value;
  };

  /// A later position on the main line, and what there is to say of it.
  struct Sequel {
    /// A few words.
    std::string caption;
    Diagram diagram;
    std::string text_key{};
    std::vector<std::string> sentences{};
  };

  Outcome outcome = Outcome::holds;
  /// What it proves of the score by itself, if it does not rest on the solver.
  Interval bounds{};
  /// The move that it starts from, which keeps the result.
  std::optional<Move> move{};
  /// A game that follows it to the end, if it names every move of one side.
  std::vector<Move> main_line{};
  Diagram diagram{};
  /// What the marks mean in the diagram's text, and in a picture.
  std::string text_key{};
  std::string picture_key{};
  std::vector<std::string> sentences{};
  std::vector<Sequel> sequels{};
  std::vector<Field> fields{};
};

/// Finds out who wins a position. After a stop, the fact may not say.
using Ask = std::function<Fact(const Position&)>;

class Explainer {
 public:
  virtual ~Explainer() = default;

  /// Why the fact is so, or if it does not say who wins, what can be shown without it. Beside what
  /// it asks, it searches for some seconds at most. After a stop, all that it says holds.
  [[nodiscard]] virtual Explanation explain(const Fact& fact, const Ask& ask,
                                            StopToken stop) const = 0;

  [[nodiscard]] virtual bool checks_pairings() const { return false; }
  /// Whether the pairing strategy in the text of a file wins. Throws InputError, naming the line.
  [[nodiscard]] virtual Explanation check_pairing(const Position& /*position*/,
                                                  std::string_view /*text*/,
                                                  StopToken /*stop*/) const {
    return {.outcome = Explanation::Outcome::unknown};
  }
};

}  // namespace firstmove
