// The searches that every kind of book needs: measuring what positions cost, and solving them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "jobs/proof/session.h"
#include "storage/books/cost_log.h"

namespace firstmove::jobs {

struct BookSettings {
  Precision precision = Precision::value;
  /// A position is costly if a search from empty tables takes more nodes than this.
  Work nodes = 0;
  /// How far below the root positions are looked for.
  std::optional<int> plies{};
  /// Of all the workers.
  int threads = 1;
  /// Gets the stage, and how many of the stage's positions are done, of how many.
  std::function<void(const std::string&, std::size_t, std::size_t)> on_progress{};
};

struct BookContents {
  struct Ply {
    std::size_t examined = 0;
    std::size_t costly = 0;
  };

  /// Folded.
  std::vector<Fact> facts{};
  /// From the root on, as far as all positions were measured.
  std::vector<Ply> plies{};
  /// Whether every costly position was found and solved.
  bool complete = false;
};

enum class Expense : std::uint8_t { unknown, cheap, costly };

/// All positions must be folded. It measures only what `costs` leaves open, and solves only what
/// the store does.
struct BookWork {
  [[nodiscard]] Expense expense_of(const Position& position) const;
  [[nodiscard]] std::vector<Position> those(std::span<const Position> positions,
                                            Expense expense) const;

  /// Gives each position a search from empty tables, up to the limit of nodes.
  void measure(std::span<const Position> positions, std::size_t ply) const;
  /// Returns whether all are solved. Neighbours in the list should be similar, since each search
  /// gains from what those before it have left in the tables.
  [[nodiscard]] bool solve(std::span<const Position> positions, std::size_t ply) const;

  const Game& game;
  Session& session;
  storage::CostLog& costs;
  const BookSettings& settings;
};

}  // namespace firstmove::jobs
