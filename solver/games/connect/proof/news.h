// Passes what a prover adds to its memory on to the provers of other ranks, as gossip. Like all in
// that memory, it is only a suggestion.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "solver/games/connect/proof/memory.h"
#include "solver/solver.h"

namespace firstmove::connect {

class News {
 public:
  void add_setback(std::uint64_t position, Setback setback);
  void add_proof(const Geometry& g, std::uint64_t position, const StrategyPtr& strategy);
  void add_lemma(const Geometry& g, std::uint64_t own, const Cells& carrier,
                 const StrategyPtr& strategy);
  void add_precedent(std::uint64_t own, const Precedent& precedent);
  /// A position that the search was inside when it was cut short.
  void add_mark(std::uint64_t position) { marks_.push_back(position); }

  /// Makes them the result's entries and marks.
  void move_into(SearchResult& result);

  /// Returns false, and does nothing, if the entries are an engine's.
  static bool hear(const Geometry& g, const Entries& entries, Memory& memory);

 private:
  enum class Kind : std::uint8_t { setback, proof, lemma, precedent };

  /// A record is `[size of the rest: 56] [kind: 8]`, the key, the words, and any strategy.
  void add(Kind kind, std::uint64_t key, std::span<const std::uint64_t> words,
           const std::string& strategy = {});

  Entries entries_;
  std::vector<Mark> marks_;
};

}  // namespace firstmove::connect
