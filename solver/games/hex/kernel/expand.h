// The analysis of one node: fill-in, both sides' connections, and the moves that are left to try.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <utility>

#include "solver/games/hex/kernel/describe.h"
#include "solver/games/hex/kernel/proof.h"

namespace firstmove::hex::FIRSTMOVE_ISA {

/// The powers to which the search takes the network's opinions: of a position, and of how many
/// times likelier the best move is than another.
inline constexpr float kTrust = 0.85F;
inline constexpr float kHandicapPower = 0.3F;

template <class B>
using Priorities = std::array<std::int16_t, kCellsIn<B>>;

/// On the stack, unless it is too large. That happens only with over 128 empty cells, where a node
/// takes far longer than an allocation.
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

template <class Set, class B>
void seed_template(const Placement<B>& place, const B& empty, const SideGraph<B>& graph,
                   HSearch<Set>& links) {
  const B end = only<B>(place.end);
  const Set carrier = narrow<Set>(place.carrier & ~end, empty);
  if (has(empty, place.end)) {
    return links.seed_cell(place.edge, lowest(narrow<Set>(end, empty)), carrier);
  }
  for (int group = 0; group < graph.group_count; ++group) {
    if (has(graph.groups[group], place.end)) links.seed_group(place.edge, group, carrier);
  }
}

template <class Set, class B>
void seed_templates(const Geometry<B>& g, const Filling<B>& filling, const SideGraph<B>& graph,
                    int side, HSearch<Set>& links) {
  const B own = filling.stones[side];
  const B blocked = ~(own | filling.empty);
  for (const int cell : Each(own)) {
    for (const Footing<B>* on = g.footings[side][cell]; on != g.footings[side][cell + 1]; ++on) {
      if (!within(on->stones, own)) continue;
      for (const Placement<B>* place = on->begin; place != on->end; ++place) {
        if (none(place->carrier & blocked)) seed_template(*place, filling.empty, graph, links);
      }
    }
  }
}

template <class Set, class B>
void connect(const Geometry<B>& g, const Node<B>& node, const Survey<B>& survey, int side,
             HSearch<Set>& links) {
  const SideGraph<B>& graph = survey.graphs[side];
  for (int group = 0; group < graph.group_count; ++group) {
    links.add_group(narrow<Set>(graph.liberties[group], node.filling.empty));
  }
  links.find_bridges();
  if (!g.knowledge.connections) return;
  if (g.knowledge.templates) seed_templates(g, node.filling, graph, side, links);
  links.run(side == node.state.mover);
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
    return !std::exchange(node.recalled, true) || count(carrier) < count(node.carrier);
  };
  match_lemmas((*node.notebook)[mover], node.filling, mover,
               [&](const B& carrier, const B& missing) {
                 if (improves(carrier)) win(node, any(missing) ? lowest(missing) : -1, carrier);
               });
  if (node.won) return;
  std::array<B, Lemmas<B>::kRoom> threats;
  int size = 0;
  match_lemmas((*node.notebook)[1 - mover], node.filling, 1 - mover,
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

/// A proof number is the expected work of a proof, over the chance that there is such a proof.
/// `to_lose` is for all the moves, until they are listed.
template <class B>
void estimate(Node<B>& node, const Outlook& outlook) {
  const auto number = [](float cost, float odds) {
    const float work = 4 * rough_exp(kTrust * cost) * (1 + rough_exp(-kTrust * odds));
    return static_cast<std::uint32_t>(std::clamp(work, 1.0F, 1e5F));
  };
  node.to_win = number(outlook.win_cost, outlook.odds);
  node.to_lose = number(outlook.loss_cost, -outlook.odds);
}

/// Answers the node, or narrows its mustplay and rates the moves.
template <class Set, class B, class Judge>
[[gnu::noinline]] void search_connections(const Geometry<B>& g, Node<B>& node,
                                          const Survey<B>& survey, Judge judge,
                                          Priorities<B>& priorities) {
  Field<Set> field;
  build_field(g, node.filling.empty, field);
  const auto widen = [&](const Set& set) { return field.template widen<B>(set); };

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

  auto our_space = workspace<HSearch<Set>>(field);
  HSearch<Set>& ours = *our_space;
  connect(g, node, survey, node.state.mover, ours);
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

/// Takes each move unless one that is taken already dominates it, so that of moves that dominate
/// each other, one stays. Those that dominate most come first.
template <class B>
void list_children(const Geometry<B>& g, Node<B>& node, const Survey<B>& survey,
                   const Priorities<B>& priorities) {
  const int mover = node.state.mover;
  const B moves = open_moves(node);
  int size = 0;
  for (const int cell : Each(moves)) {
    std::array<B, 2> stones = node.state.stones;
    stones[mover] |= only<B>(cell);
    Filling<B> filling = unfilled(g, stones);
    fill_by_rings(g, filling);
    // The move takes these cells as well, for nothing.
    B dominated = filling.captured[mover] | filling.dead;
    for (const int other : Each(moves)) {
      dominated |= has(survey.killers[mover][other], cell) ? only<B>(other) : B{};
    }
    node.children[size++] = {.image = image_of(g, filling, 1 - mover),
                             .dominated = g.knowledge.dominated ? dominated & moves : B{},
                             .cell = static_cast<std::int16_t>(cell),
                             .priority = priorities[cell],
                             .handicap = 1};
  }
  const auto rank = [](const Child<B>& child) {
    return (((count(child.dominated) << 16U) + child.priority) * std::int64_t{512}) + child.cell;
  };
  std::sort(node.children.begin(), node.children.begin() + size,
            [&](const Child<B>& a, const Child<B>& b) { return rank(a) > rank(b); });
  B dominated{};
  int best = INT16_MIN;
  for (int index = 0; index < size; ++index) {
    const Child<B>& child = node.children[index];
    if (has(dominated, child.cell)) continue;
    dominated |= child.dominated;
    node.children[node.count++] = child;
    best = std::max<int>(best, child.priority);
  }
  node.to_lose = std::max<std::uint32_t>(1, node.to_lose / std::max(1, node.count));
  for (int index = 0; index < node.count && g.knowledge.resistance && g.knowledge.network;
       ++index) {
    const auto behind = static_cast<float>(best - node.children[index].priority) / kPriorityScale;
    node.children[index].handicap = rough_exp(kHandicapPower * behind);
  }
}

/// `judge(field, description, ratings)` is the network.
template <class B, class Judge>
void analyse(const Geometry<B>& g, const State<B>& state, Node<B>& node, Judge judge) {
  const int mover = state.mover;
  node.state = state;
  node.won = node.lost = node.recalled = false;
  node.to_win = node.to_lose = 1;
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
  if (g.knowledge.lemmas && node.notebook != nullptr) apply_lemmas(node);
  if (none(open_moves(node))) return;

  // 5. Look for connections, in the narrowest sets that hold the empty cells.
  Priorities<B> priorities = g.centrality;
  const int empty = count(filling.empty);
  if (empty <= kBitsIn<HalfWord>) {
    search_connections<HalfWord>(g, node, survey, judge, priorities);
  } else if (empty <= kBitsIn<OneWord>) {
    search_connections<OneWord>(g, node, survey, judge, priorities);
  } else {
    search_connections<B>(g, node, survey, judge, priorities);
  }

  // 6. List the moves that are left.
  list_children(g, node, survey, priorities);
}

}  // namespace firstmove::hex::FIRSTMOVE_ISA
