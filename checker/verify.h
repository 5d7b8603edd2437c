// Checks a certificate. This is all that other code needs of the checker.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checker/file.h"

namespace firstmove::checker {

enum class Result : std::uint8_t { first, second, draw };

/// The result of perfect play after some moves.
struct Statement {
  std::string moves;
  Result result = Result::first;
  /// For the side to move, if it is stated. A win scores 1, and 1 more for every two empty cells.
  std::optional<int> score{};
};

struct Rejection {
  std::string reason;
  /// From the empty board to the fault, if it lies in a position. "*" is a stone anywhere.
  std::optional<std::string> moves{};
  /// From 1. It is zero for a fault of the file as a whole.
  std::size_t part = 0;
};

struct Verdict {
  std::string game;
  /// All that is proven, which is nothing if it is rejected.
  std::vector<Statement> statements;
  std::size_t parts = 0;
  std::optional<Rejection> rejection;
};

/// The most threads by default, since each thread takes memory.
inline constexpr int kUsualThreads = 4;

/// Gets the number of parts that are begun, and of all parts. Only the calling thread calls it.
using Watcher = std::function<void(std::size_t, std::size_t)>;

/// Each thread checks one part at a time. Throws Unreadable.
Verdict verify(const std::filesystem::path& path, int threads, const Watcher& watcher = {});

/// A line for each statement, or for the fault.
std::string describe(const Verdict& verdict);

}  // namespace firstmove::checker
