// Solves, scores and plays one game on threads, with books and without a store. The Python package
// is built on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "library/board_arrays.h"
#include "library/firstmove.h"
#include "solver/opponent.h"
#include "storage/books/books.h"

namespace firstmove {

/// Threads may share it, and their searches then take turns. The tables last from call to call.
/// A time limit is for each position. Bad input throws InputError, which names its index.
class Analyst {
 public:
  /// The books must be of the game. `memory` is the most that the tables take.
  Analyst(std::unique_ptr<Game> game, storage::Books books, int threads, std::size_t memory);

  [[nodiscard]] const Game& game() const { return *game_; }
  [[nodiscard]] const BoardArrays& arrays() const { return arrays_; }

  /// One analysis for each line of moves. A single line gets all the threads.
  std::vector<Analysis> solve(std::span<const std::string> lines, const SolveSettings& settings);

  /// Fills a row of `scores` for each board, with the score of each action for the side that moves:
  /// NaN if it is illegal or unknown, and without `settings.exact` only the sign. `to_move` is
  /// empty, or has 1 or 2 for each board. All boards are checked before any is searched.
  void move_scores(std::span<const std::uint8_t> boards, std::span<const std::uint8_t> to_move,
                   std::span<float> scores, const SolveSettings& settings);

  /// By `choose_move`. The game must not be over.
  Choice choose(const Position& position, double error_rate, std::uint64_t seed,
                const SolveSettings& settings);

 private:
  class Call;

  std::unique_ptr<Game> game_;
  BoardArrays arrays_{*game_};
  storage::Books books_;
  std::unique_ptr<Solver> solver_;
  /// Held by the call that uses the searchers.
  std::timed_mutex mutex_;
  std::vector<std::unique_ptr<Searcher>> searchers_;
};

}  // namespace firstmove
