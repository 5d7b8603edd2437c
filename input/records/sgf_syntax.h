// Cuts SGF into games, nodes and properties.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "input/text/text.h"

namespace firstmove::input {

struct SgfProperty {
  /// In capitals.
  std::string name{};
  /// There is at least one.
  std::vector<std::string> values{};
  /// The line of the file, from 1.
  std::size_t line = 1;
  /// The number of its node in the main line, from 0.
  std::size_t node = 0;
};

/// The main line of a game, which takes the first variation wherever there are several.
struct SgfGame {
  std::vector<SgfProperty> properties{};
  /// The line where the game begins, or where its error is.
  std::size_t line = 1;
  /// The first fault in its syntax.
  std::string error{};
};

/// Scans a game as its text arrives. It keeps no variations and no stack, so variations may be of
/// any size and depth.
class SgfScanner {
 public:
  /// The game's opening bracket has been read, in this line.
  explicit SgfScanner(std::size_t line = 1) : game_{.line = line} {}

  /// Reads on to the end of the game. Nothing, if it needs more text.
  std::optional<SgfGame> scan(Cursor& cursor);

  /// Whether the next game has begun, because the last one was cut short.
  [[nodiscard]] bool in_game() const { return depth_ > 0; }

 private:
  enum class State : std::uint8_t { between, name, values, value, escape };

  struct Branch {
    std::size_t line = 1;
    /// The number of the game's properties before the variation, and of those seen in it.
    std::size_t properties = 0;
    std::size_t seen = 0;
    bool has_node = false;
  };

  void begin_value();
  bool scan_value(Cursor& cursor);
  void scan_structure(Cursor& cursor);
  void end_name();
  void end_property();
  void keep(std::size_t bytes);
  void fail(std::size_t line, std::string why);
  SgfGame cut_short();

  SgfGame game_;
  SgfProperty property_;
  State state_ = State::between;
  std::size_t depth_ = 1;
  /// The main line is all that comes before the first closing bracket.
  bool main_ = true;
  std::size_t nodes_ = 0;
  std::size_t bytes_ = 0;
  /// Set while the first node of a variation is read, which may prove to be another game's root.
  std::optional<Branch> branch_;
};

}  // namespace firstmove::input
