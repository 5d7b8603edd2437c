// Turns a solver's win into one connection between the edges. Where the H-search leaves a reply
// open, the solver names the answer, and the connection after that is one more way.
#pragma once

#include <ranges>
#include <vector>

#include "solver/games/hex/certificate/linker.h"
#include "solver/games/hex/witness.h"

namespace firstmove::hex::certificate {

template <class Set>
class Derivation {
 public:
  Derivation(const Rules& rules, Draft& draft)
      : rules_(rules), draft_(draft), side_(draft.target().prover), graph_(rules.shape(), side_) {}

  void prove_claims() {
    while (const Position* claim = draft_.next_claim()) {
      Board board = rules_.decode(*claim);
      if (board.to_move == side_) {
        const Cell key = cell_of(draft_.advice(*claim).move.value_or(Move{}));
        draft_.put(firstmove::Step::move, key);
        board = Rules::play(board, key);
        if (rules_.winner(board)) continue;
      }
      const LemmaId lemma = connect(board, graph_.set_of(board.of(side_)), 0);
      draft_.put(firstmove::Step::connection);
      lemma_set_.write(lemma, draft_);
      if (draft_.spent(lemma_set_.unwritten())) return;
    }
  }

 private:
  struct Recent {
    Set stones;
    Set carrier;
    LemmaId id;
  };

  /// This many of the latest connections are tried again in each position.
  static constexpr std::size_t kWindow = 4096;

  /// The opponent is to move. `stones` has the prover's, and those of the pairs that it captures.
  LemmaId connect(const Board& board, Set stones, int depth) {
    const Set theirs = graph_.set_of(board.of(other(side_)));
    const std::vector<Set> pairs = capture(stones, theirs);
    LemmaId lemma = connect_filled(board, stones, theirs, depth);
    for (const Set& pair : pairs | std::views::reverse) {
      stones &= ~pair;
      if (any(lemma_set_[lemma].stones & pair))
        lemma = remember(lemma_set_.pair(pair, stones, lemma));
    }
    return lemma;
  }

  /// Fills the captured pairs in, and returns them in that order.
  std::vector<Set> capture(Set& stones, const Set& theirs) const {
    constexpr int kMostEmptyNeighbours = 3;
    std::vector<Set> pairs;
    for (bool more = true; std::exchange(more, false);) {
      const Set empty = graph_.board & ~(stones | theirs);
      Set hemmed{};
      for (const Cell cell : Each(empty)) {
        if (count(graph_.beside[cell] & empty) <= kMostEmptyNeighbours) put(hemmed, cell);
      }
      for (const Cell one : Each(hemmed)) {
        drop(hemmed, one);
        for (const Cell two : Each(graph_.beside[one] & hemmed)) {
          const Set pair = only<Set>(one) | only<Set>(two);
          if (any(pair & stones) || !lemma_set_.captured(pair, stones, ~theirs)) continue;
          pairs.push_back(pair);
          stones |= pair;
          more = true;
        }
      }
    }
    return pairs;
  }

  LemmaId connect_filled(const Board& board, const Set& stones, const Set& theirs, int depth) {
    const int edge = graph_.cells;
    if (has(graph_.reach(edge, stones), edge + 1)) return lemma_set_.chain(edge, edge + 1, stones);
    const Set empty = graph_.board & ~(stones | theirs);
    std::vector<Way> ways;
    Set replies = empty;
    const auto add = [&](Way way) {
      if (within(replies, lemma_set_.carrier_of(way))) return;
      ways.push_back(way);
      replies &= lemma_set_.carrier_of(way);
    };
    for (const Recent& old : recent_ | std::views::reverse | std::views::take(kWindow)) {
      if (any((old.stones | old.carrier) & theirs)) continue;
      const Set missing = old.stones & ~stones;
      if (none(missing)) return old.id;
      if (none(but_lowest(missing))) add({lowest(missing), old.id});
    }
    for (const Way way : any(replies) ? linker_.ways(stones, empty, replies) : std::vector<Way>{}) {
      if (way.key < 0) return remember(way.then);
      add(way);
    }
    if (any(replies) && depth > 0 && draft_.spent(lemma_set_.unwritten()))
      return assume(board, stones);
    while (any(replies)) {
      const Board replied = Rules::play(board, lowest(replies));
      const Cell key = cell_of(draft_.advice(rules_.encode(replied)).move.value_or(Move{}));
      const LemmaId then = connect(Rules::play(replied, key), stones | only<Set>(key), depth + 1);
      if (within(lemma_set_[then].stones, stones)) return then;
      add({key, then});
    }
    return remember(lemma_set_.either(needed(std::move(ways), empty)));
  }

  /// Leaves out the ways that the others can do without, those with large carriers first.
  std::vector<Way> needed(std::vector<Way> ways, const Set& empty) const {
    std::ranges::stable_sort(ways, {}, [&](Way way) { return count(lemma_set_.carrier_of(way)); });
    for (std::size_t spare = ways.size(); spare-- > 0;) {
      Set replies = empty;
      for (std::size_t at = 0; at < ways.size(); ++at) {
        if (at != spare) replies &= lemma_set_.carrier_of(ways[at]);
      }
      if (none(replies)) ways.erase(ways.begin() + static_cast<std::ptrdiff_t>(spare));
    }
    return ways;
  }

  /// The opponent gets every cell that the solver's proof does not need. Otherwise the carrier
  /// would be the whole board, and each earlier reply would need its own answer.
  LemmaId assume(Board board, const Set& stones) {
    const CellSet carrier = carrier_in(rules_, board, draft_.advice(rules_.encode(board)).witness);
    board.of(side_) = graph_.cells_of(stones);
    board.of(other(side_)) |= rules_.empty(board) & ~carrier;
    return remember(
        lemma_set_.given(rules_.encode(board), stones, graph_.set_of(rules_.empty(board))));
  }

  LemmaId remember(LemmaId id) {
    recent_.push_back({lemma_set_[id].stones, lemma_set_[id].carrier, id});
    return id;
  }

  const Rules& rules_;
  Draft& draft_;
  Side side_;
  Graph<Set> graph_;
  LemmaSet<Set> lemma_set_{graph_};
  Linker<Set> linker_{graph_, lemma_set_};
  std::vector<Recent> recent_;
};

}  // namespace firstmove::hex::certificate
