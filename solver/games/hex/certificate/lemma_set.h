// The lemmas of one part of a certificate, each with the stones and the carrier that a checker will
// work out for it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "solver/certificate/certifier.h"
#include "solver/games/hex/certificate/graph.h"

namespace firstmove::hex::certificate {

using LemmaId = int;

/// A lemma that holds once the prover has taken `key`.
struct Way {
  Cell key;
  LemmaId then;
};

template <class Set>
class LemmaSet {
 public:
  struct Lemma {
    Set stones{};
    Set carrier{};
    std::pair<int, int> ends{};

    friend bool operator==(const Lemma&, const Lemma&) = default;
  };

  explicit LemmaSet(const Graph<Set>& graph) : graph_(graph) {}

  [[nodiscard]] const Lemma& operator[](LemmaId id) const { return entries_[id].lemma; }
  /// Roughly the bytes of the lemmas that are not written yet.
  [[nodiscard]] std::size_t unwritten() const { return unwritten_; }

  LemmaId chain(int from, int to, const Set& stones) {
    const std::vector<int> nodes = graph_.chain(from, to, stones | graph_.edges);
    Lemma lemma{.ends = std::minmax(from, to)};
    std::vector<int> words{kPath, from, static_cast<int>(nodes.size())};
    for (const int node : nodes) {
      words.push_back(1 + node);
      if (node != to && node < graph_.cells) put(lemma.stones, node);
    }
    return add(lemma, std::move(words));
  }

  /// Two lemmas, end to end at `joint`.
  LemmaId join(LemmaId first, int joint, LemmaId second) {
    const Lemma& a = (*this)[first];
    const Lemma& b = (*this)[second];
    const int from = a.ends.first + a.ends.second - joint;
    const int to = b.ends.first + b.ends.second - joint;
    return add({a.stones | b.stones | (a.carrier & b.carrier) | (only<Set>(joint) & graph_.board),
                a.carrier | b.carrier, std::minmax(from, to)},
               {kPath, from, 2, 0, ~first, 0, ~second});
  }

  /// The OR rule. The cells that all the ways' carriers share must be the prover's.
  LemmaId either(std::span<const Way> ways) {
    Lemma lemma{.ends = (*this)[ways.front().then].ends};
    Set common = graph_.board;
    std::vector<int> words{kEither, static_cast<int>(ways.size())};
    for (const Way way : ways) {
      lemma.stones |= (*this)[way.then].stones & ~only<Set>(way.key);
      lemma.carrier |= carrier_of(way);
      common &= carrier_of(way);
      words.insert(words.end(), {way.key, ~way.then});
    }
    lemma.stones |= common;
    return add(lemma, std::move(words));
  }

  [[nodiscard]] Set carrier_of(Way way) const {
    return (*this)[way.then].carrier | only<Set>(way.key);
  }

  /// Whether each cell of a pair makes the other needless for chains through `usable`.
  [[nodiscard]] bool captured(const Set& pair, const Set& stones, const Set& usable) const {
    for (const Cell cell : Each(pair)) {
      const Set ring = graph_.beside[cell] & (usable | graph_.edges);
      const Set through = (stones | pair | graph_.edges) & ~only<Set>(cell);
      for (const int from : Each(ring)) {
        if (!within(ring, graph_.reach(from, through) | only<Set>(from))) return false;
      }
    }
    return true;
  }

  /// A lemma between the edges, without its stones on a pair that `stones` capture.
  LemmaId pair(const Set& pair, const Set& stones, LemmaId inner) {
    const Lemma old = (*this)[inner];
    const Set usable = old.stones | old.carrier | pair;
    Set helpers{};
    if (!captured(pair, old.stones, usable)) {
      for (const Cell cell : Each(pair)) {
        for (const int next : Each(graph_.beside[cell]))
          helpers |= graph_.reach(next, stones | graph_.edges);
      }
      helpers &= stones & ~old.stones;
    }
    for (const Cell cell : Each(helpers)) {
      if (captured(pair, old.stones | (helpers & ~only<Set>(cell)), usable)) drop(helpers, cell);
    }
    std::vector<int> words{kPair, lowest(pair), lowest(but_lowest(pair)), count(helpers)};
    for (const Cell cell : Each(helpers)) words.push_back(cell);
    words.push_back(~inner);
    return add({(old.stones | helpers) & ~pair, old.carrier | pair, old.ends}, std::move(words));
  }

  /// A lemma that is given without proof. It becomes an assumption of the part only if it is
  /// written.
  LemmaId given(Position position, const Set& stones, const Set& empty) {
    const LemmaId id = add({stones, empty, {graph_.cells, graph_.cells + 1}}, {kGiven});
    if (entries_[id].words == std::vector<int>{kGiven}) assumed_.emplace(id, std::move(position));
    return id;
  }

  void write(LemmaId id, Draft& draft) {
    Entry& entry = entries_[id];
    if (entry.number >= 0) {
      draft.put(kAgain);
      return draft.put(entry.number);
    }
    for (const int word : entry.words) word < 0 ? write(~word, draft) : draft.put(word);
    if (entry.words.front() == kGiven) draft.put(draft.assume(assumed_.at(id)));
    unwritten_ -= entry.words.size();
    entry.number = written_++;
  }

 private:
  enum Rule : std::uint8_t { kPath, kEither, kPair, kAgain, kGiven };

  struct Entry {
    Lemma lemma;
    /// Its numbers in the file. A negative one is the complement of a lemma's id.
    std::vector<int> words;
    int number = -1;
  };

  struct Hash {
    std::size_t operator()(const Lemma& lemma) const {
      constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15;
      std::uint64_t hash = (lemma.ends.first * kBitsIn<Set>)+lemma.ends.second;
      for (int word = 0; word < kWordsIn<Set>; ++word)
        hash =
            (((hash * kOdd) + word_of(lemma.stones, word)) * kOdd) + word_of(lemma.carrier, word);
      return hash;
    }
  };

  /// Of two derivations of the same lemma, the first is kept.
  LemmaId add(Lemma lemma, std::vector<int> words) {
    lemma.carrier &= ~lemma.stones;
    const auto [known, is_new] = ids_.try_emplace(lemma, entries_.size());
    if (!is_new) return known->second;
    unwritten_ += words.size();
    entries_.push_back({lemma, std::move(words)});
    return known->second;
  }

  const Graph<Set>& graph_;
  std::vector<Entry> entries_;
  std::unordered_map<Lemma, LemmaId, Hash> ids_;
  std::unordered_map<LemmaId, Position> assumed_;
  std::size_t unwritten_ = 0;
  int written_ = 0;
};

}  // namespace firstmove::hex::certificate
