// Solves positions and queries a store, from C++. It needs no other header of the project.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace firstmove {

/// The fields mean what they do in the JSON of `firstmove solve`.
struct Analysis {
  struct Option {
    std::string move;
    std::string winner;
    std::optional<int> score;
    std::string known_by{};
  };

  std::string moves;
  /// "first", "second", "draw" or "unknown".
  std::string winner;
  std::optional<int> score;
  /// Empty if the game is over or its result unknown.
  std::string best;
  std::vector<Option> results;
  /// Empty if it is not told.
  std::string known_by{};
};

struct SolveSettings {
  bool exact = false;
  bool all_moves = false;
  std::optional<double> seconds{};
  /// The calling thread asks this many times a second. Once it returns true, the search ends.
  std::function<bool()> interrupted{};
};

/// The facts of one game in a folder, which the program can use too. It is for one thread. Bad
/// input and faults throw a std::runtime_error.
class Store {
 public:
  /// `game` is a name such as "hex:7", or a rule file. Zero threads or bytes of memory stand for
  /// the program's defaults.
  Store(std::string_view game, std::filesystem::path folder, int threads = 0,
        std::size_t memory = 0);
  ~Store();
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;

  /// The game's name, as outputs give it.
  [[nodiscard]] std::string game() const;

  /// Searches, and keeps what it proves. From the first call on, this is the folder's one writer.
  Analysis solve(std::string_view moves, const SolveSettings& settings = {});

  /// What is proven of a position and its moves. It never searches or writes.
  Analysis query(std::string_view moves);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace firstmove
