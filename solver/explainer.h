// Explanations of a result that a person can follow. Only some games have them.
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
  /// A named part of the explanation, for JSON and CSV.
  struct Field {
    std::string name;
    std::variant<std::string, Words, std::vector<Words>, std::vector<Record>> value;
  };

  /// A later position on the main line, with its own explanation.
  struct Sequel {
    /// A few words.
    std::string caption;
    Diagram diagram;
    std::string text_key{};
    std::vector<std::string> sentences{};
  };

  Outcome outcome = Outcome::holds;
  /// What the explanation proves of the score without relying on the solver.
  Interval bounds{};
  /// The first move of the explained strategy. It keeps the result.
  std::optional<Move> move{};
  /// A game that follows the strategy to the end, if the strategy names every move of one side.
  std::vector<Move> main_line{};
  Diagram diagram{};
  /// What the marks mean in the diagram's text, and in a picture.
  std::string text_key{};
  std::string picture_key{};
  std::vector<std::string> sentences{};
  std::vector<Sequel> sequels{};
  std::vector<Field> fields{};
};

/// Solves a position for its winner. After a stop, the winner may still be unknown.
using Ask = std::function<Fact(const Position&)>;

class Explainer {
 public:
  virtual ~Explainer() = default;

  /// Explains the fact. If the fact names no winner, shows what can be proven without a search.
  /// Apart from calls to `ask`, it takes a few seconds at most. After a stop the explanation may be
  /// shorter, but is still true.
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
