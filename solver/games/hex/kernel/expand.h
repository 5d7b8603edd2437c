// The analysis of one node: fill-in, both sides' connections, and the moves that are left to try.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <utility>

#include "solver/games/hex/kernel/children.h"
#include "solver/games/hex/kernel/connect.h"
#include "solver/games/hex/kernel/proof.h"

namespace firstmove::hex::FIRSTMOVE_ISA {

/// A workspace on the stack, or on the heap if it is too large. That happens only with over 128
/// empty cells, where a node takes far longer than an allocation.
template <class T, class... Arguments>
auto workspace(const Arguments&... arguments) {
  if constexpr (sizeof(T) > (std::size_t{3} << 18U)) {
    return std::make_unique<T>(arguments...);
  } else {
    struct Local {
      T value;
      T& operator*() { return value; }
    };
    return Local{T(arguments...)};
  }
}

template <class B>
void win(Node<B>& node, int move, const B& carrier) {
  node.won = true;
  node.winning_move = move;
  node.carrier = carrier;
}

template <class B>
void lose(Node<B>& node, const B& carrier) {
  node.lost = true;
  node.mustplay = B{};
  node.carrier = carrier;
}

template <class B>
void apply_lemmas(Node<B>& node) {
  const int mover = node.state.mover;
  const auto improves = [&](const B& carrier) {
    return !std::exchange(node.by_lemma, true) || count(carrier) < count(node.carrier);
  };
  match_lemmas((*node.thread_cache)[mover], node.filling, mover,
               [&](const B& carrier, const B& missing) {
                 if (improves(carrier)) win(node, any(missing) ? lowest(missing) : -1, carrier);
               });
  if (node.won) return;
  std::array<B, Lemmas<B>::kRoom> threats;
  int size = 0;
  match_lemmas((*node.thread_cache)[1 - mover], node.filling, 1 - mover,
               [&](const B& carrier, const B& missing) {
                 if (any(missing)) {
                   threats[size++] = carrier;
                 } else if (improves(carrier)) {
                   lose(node, carrier);
                 }
               });
  if (node.lost) return;
  std::sort(threats.begin(), threats.begin() + size,
            [](const B& a, const B& b) { return count(a) < count(b); });
  for (int index = 0; index < size; ++index) {
    if (!within(node.mustplay, threats[index])) add_refutation(node, threats[index]);
  }
}

/// Whether the side to move has a link from edge to edge.
template <class Set>
bool crosses(const HSearch<Set>& ours) {
  return ours.key() >= 0 || !ours.crossing().fulls.empty();
}

/// Answers the node, or narrows its mustplay and rates the moves.
template <class Set, class B, class Judge>
[[gnu::noinline]] void search_connections(const Geometry<B>& g, Node<B>& node,
                                          const Survey<B>& survey, Judge judge,
                                          Priorities<B>& priorities, bool win_only) {
  Field<Set> field;
  build_field(g, node.filling.empty, field);
  const auto widen = [&](const Set& set) { return field.template widen<B>(set); };

  auto our_space = workspace<HSearch<Set>>(field);
  HSearch<Set>& ours = *our_space;
  if (win_only) {
    connect(g, node, survey, node.state.mover, ours);
    if (!crosses(ours)) return;
  }

  // A move must meet each of the opponent's links from edge to edge.
  auto their_space = workspace<HSearch<Set>>(field);
  HSearch<Set>& theirs = *their_space;
  connect(g, node, survey, 1 - node.state.mover, theirs);
  const auto& threats = theirs.crossing();
  if (!threats.fulls.empty()) {
    return lose(node, widen(threats.fulls[lowest(threats.fulls.all())]));
  }
  if (g.knowledge.mustplay) {
    for (const int index : Each(threats.semis.all()))
      add_refutation(node, widen(threats.semis[index]));
  }
  // A forced move needs no more thought: the child will see what it achieves.
  if (none(but_lowest(open_moves(node)))) return;

  if (!win_only) connect(g, node, survey, node.state.mover, ours);
  if (ours.key() >= 0) return win(node, field.cell[ours.key()], widen(ours.keyed_carrier()));
  if (const Fulls<Set>& fulls = ours.crossing().fulls; !fulls.empty()) {
    return win(node, -1, widen(fulls[lowest(fulls.all())]));
  }

  if (!g.knowledge.resistance) return;
  std::array<Flow<Set>, 2> flows;
  (*workspace<Circuit<Set>>(field, ours)).solve(flows[0]);
  (*workspace<Circuit<Set>>(field, theirs)).solve(flows[1]);
  std::array<float, kCellsIn<Set>> ratings;
  for (int number = 0; number < field.size; ++number) {
    ratings[number] = 8 * (flows[0].current[number] + flows[1].current[number]);
  }
  if (g.knowledge.network) {
    Description<Set> description;
    describe(g, node, survey, field, {&ours, &theirs}, flows, description);
    estimate(node, judge(field, description, ratings));
  }
  for (int number = 0; number < field.size; ++number) {
    priorities[field.cell[number]] =
        static_cast<std::int16_t>(kPriorityScale * std::clamp(ratings[number], -60.0F, 60.0F));
  }
}

/// `judge(field, description, ratings)` is the network. With `win_only` it finds the same wins, but
/// lists no moves.
template <class B, class Judge>
void analyse(const Geometry<B>& g, const State<B>& state, Node<B>& node, Judge judge,
             bool win_only = false) {
  const int mover = state.mover;
  node.state = state;
  node.won = node.lost = node.by_lemma = false;
  node.to_win = node.to_lose = 1;
  node.odds = 0;
  node.count = 0;
  node.refutation_count = 0;
  node.vulnerable = B{};

  // 1. Fill in: as far as the key goes, and then further.
  Filling<B>& filling = node.filling;
  filling = unfilled(g, state.stones);
  fill_by_rings(g, filling);
  node.turned = image_of(g, filling, mover).turned;
  const std::array<B, 2> keyed = filling.captured;
  Survey<B> survey;
  fill_by_graphs(g, filling, survey);
  node.captured_late = {filling.captured[0] & ~keyed[0], filling.captured[1] & ~keyed[1]};
  node.mustplay = filling.empty;

  // 2. That may decide the game, or leave a chain one stone short.
  if (survey.graphs[mover].joined) return win(node, -1, B{});
  if (survey.decided()) return lose(node, B{});
  const B last = survey.graphs[mover].liberties[0] & survey.graphs[mover].liberties[1];
  if (any(last)) return win(node, lowest(last), only<B>(lowest(last)));

  // 3. A side that wins has a winning move that no reply kills. For if a reply kills one, the side
  // still wins after the two. The dead stone may as well be the opponent's, so it wins with two
  // cells fewer. By induction it has such a move there, and no reply kills that one here either.
  if (g.knowledge.vulnerable) {
    for (const int cell : Each(filling.empty)) {
      if (none(survey.killers[1 - mover][cell])) continue;
      node.vulnerable |= only<B>(cell);
      node.killer[cell] = static_cast<std::int16_t>(lowest(survey.killers[1 - mover][cell]));
    }
  }

  // 4. Recent proofs may settle it, or rule moves out.
  if (g.knowledge.lemmas && node.thread_cache != nullptr) apply_lemmas(node);
  if (none(open_moves(node))) return;

  // 5. Look for connections, in the narrowest sets that hold the empty cells.
  Priorities<B> priorities = g.centrality;
  const int empty = count(filling.empty);
  if (empty <= kBitsIn<HalfWord>) {
    search_connections<HalfWord>(g, node, survey, judge, priorities, win_only);
  } else if (empty <= kBitsIn<OneWord>) {
    search_connections<OneWord>(g, node, survey, judge, priorities, win_only);
  } else {
    search_connections<B>(g, node, survey, judge, priorities, win_only);
  }

  // 6. List the moves that are left.
  if (!win_only) list_children(g, node, survey, priorities);
}

}  // namespace firstmove::hex::FIRSTMOVE_ISA
