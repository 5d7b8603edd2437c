// Finds the costly positions below a root, has the workers solve them, and gathers their facts.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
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
  std::vector<Fact> facts;
  /// From the root on, as far as all positions were measured.
  std::vector<Ply> plies;
  /// Whether every costly position was found and solved.
  bool complete = false;
};

/// It goes down ply by ply. Each position gets a search from empty tables, up to the limit of
/// nodes, and the children of those that outlast it are examined next. Then it goes up: a costly
/// position's score follows from its children's, so only the costly positions of the last ply
/// allowed need long searches.
///
/// It measures only what `costs` leaves open, and solves only what the store does. After a stop it
/// returns all that is known, by this run or by earlier runs.
BookContents make_book(const Game& game, Session& session, storage::CostLog& costs,
                       const Position& root, const BookSettings& settings);

}  // namespace firstmove::jobs
