// Says what `book` has written.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "report/formats/format.h"
#include "solver/game.h"

namespace firstmove::report {

struct WrittenBook {
  struct Ply {
    std::uint64_t examined = 0;
    std::uint64_t costly = 0;
  };

  Line root;
  std::string file;
  std::uint64_t entries = 0;
  std::uint64_t bytes = 0;
  /// The limit above which a position is costly.
  Work costly_nodes = 0;
  bool complete = false;
  std::vector<Ply> plies{};
  /// What this run took.
  Work nodes = 0;
  double seconds = 0;
};

std::string write_book_report(const Game& game, const WrittenBook& written, Format format);

}  // namespace firstmove::report
