// The compile-time interface of a game, for the hot loop of a search. The engines are templates
// over it, so a node costs no virtual call. All other code uses the virtual interface in
// solver/game.h.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>

#include "solver/core/aligned.h"
#include "solver/core/fact.h"
#include "solver/guide/game_view.h"

namespace firstmove::search {

/// Identifies a position in the transposition tables. Positions with equal keys must have equal
/// scores, so a key is never a hash.
template <std::size_t kWords>
using Key = std::array<std::uint64_t, kWords>;

/// Proof and disproof numbers for the side to move, before any search.
struct FirstNumbers {
  std::uint32_t proof = 1;
  std::uint32_t disproof = 1;
};

/// `State` is a position in the form that suits the search. `Node` is the game's workspace for one
/// ply. The engine keeps one for each depth, so it may be large and costs no allocation.
///
/// `expand` evaluates a state and fills the node. It leaves `count` children to search, and a
/// `bound` for all other moves. If `bound` reaches the threshold, `count` is zero and
/// `settling_move` attains the bound. Otherwise no omitted move scores more than both `bound` and
/// the best child. A child is never a finished game, and no position can follow itself.
///
/// `order` is a separate step so that the children's table entries load while it runs. `attains` is
/// an expensive test, tried only on children that the table does not answer. True means that the
/// move reaches the threshold, and false proves nothing.
///
/// `probe` lists, from the cheapest on, other thresholds whose answer may settle a question sooner.
template <class G>
concept HotGame = requires(const G game, const typename G::State state, typename G::Node node,
                           const Position position, Score threshold, int child) {
  { G::kKeyWords } -> std::convertible_to<std::size_t>;
  { G::kMaxChildren } -> std::convertible_to<std::size_t>;
  { G::kMaxScore } -> std::convertible_to<int>;
  // The nodes between two polls of the stop token: at least 1, and well under a millisecond's
  // worth.
  { G::kPollInterval } -> std::convertible_to<Work>;
  { game.max_depth() } -> std::convertible_to<std::size_t>;

  { game.load(position) } -> std::same_as<typename G::State>;
  { game.save(state) } -> std::same_as<Position>;
  { game.key(state) } -> std::same_as<Key<G::kKeyWords>>;

  game.expand(state, threshold, node);
  { node.count } -> std::convertible_to<int>;
  { game.bound(node) } -> std::same_as<Score>;
  { game.settling_move(node) } -> std::same_as<Move>;

  { game.move(node, child) } -> std::same_as<Move>;
  { game.turn(node, child) } -> std::same_as<Turn>;
  { game.child(state, node, child) } -> std::same_as<typename G::State>;
  { game.child_key(node, child) } -> std::same_as<Key<G::kKeyWords>>;

  game.order(state, threshold, node);
  { game.priority(node, child) } -> std::same_as<std::int16_t>;
  { game.first_numbers(node, child) } -> std::same_as<FirstNumbers>;
  { game.attains(state, threshold, node, child) } -> std::same_as<bool>;
  { game.probe(state, threshold, child) } -> std::same_as<std::optional<Score>>;
};

/// A game may also reason from one child's proof to its siblings, as Hex does with carriers.
///
/// `proof` is what a node's answer rests on, in a form that holds for every position with the
/// node's key. The table keeps only a position's latest bound, with its proof. `absorb` receives
/// the proof of each answered child, and whether that move reaches the threshold. A child that is
/// `struck` is not searched: it fails to reach the threshold, and scores no more than the node's
/// `bound`.
///
/// `witness` encodes a proof as a fact's witness, given the bound that it proves. `proof_in`
/// decodes a witness, and gives the weakest proof for an empty one.
template <class G>
concept HasProofSets =
    HotGame<G> && requires(const G game, const typename G::State state, typename G::Node node,
                           const Key<G::kProofWords> proof, const std::string witness, int child,
                           bool reaches, Score bound) {
      { game.proof(node) } -> std::same_as<Key<G::kProofWords>>;
      game.absorb(node, child, proof, reaches);
      { game.struck(node, child) } -> std::same_as<bool>;
      { game.witness(state, proof, bound) } -> std::same_as<std::string>;
      { game.proof_in(state, witness) } -> std::same_as<Key<G::kProofWords>>;
    };

template <HotGame G>
inline constexpr std::size_t kProofWords = 0;
template <HasProofSets G>
inline constexpr std::size_t kProofWords<G> = G::kProofWords;

template <HotGame G>
bool struck(const G& game, const typename G::Node& node, int child) {
  if constexpr (HasProofSets<G>) return game.struck(node, child);
  return false;
}

/// A game whose nodes take microseconds. Its tables grow before they are full, and proof-number
/// search keeps recent nodes instead of expanding them again.
///
/// That search multiplies a child's proof number by its `handicap`, which is at least 1, so that
/// the game's move order still counts after the first proof numbers are replaced. Among `open`
/// unrefuted children, it favours the `focus(open)` children of highest priority.
template <class G>
concept HasExpensiveNodes =
    HotGame<G> && std::equality_comparable<typename G::State> &&
    std::is_trivially_copyable_v<typename G::Node> &&
    requires(const G game, const typename G::Node node, int open, int child) {
      { game.handicap(node, child) } -> std::same_as<float>;
      { game.focus(open) } -> std::same_as<int>;
    };

/// A game may keep data from node to node. Each thread has one ThreadCache, zeroed at the start and
/// attached to all of that thread's nodes. A node outside a search is zeroed and has no cache.
template <class G>
concept HasThreadCache = requires(typename G::Node node, typename G::ThreadCache thread_cache) {
  G::attach(node, thread_cache);
};

/// Owns one thread's ThreadCache, if the game has any.
template <class G>
struct ThreadCacheOf {
  void attach(typename G::Node& /*node*/) {}
};

template <HasThreadCache G>
struct ThreadCacheOf<G> {
  void attach(typename G::Node& node) { G::attach(node, cache.front()); }

  AlignedVector<typename G::ThreadCache> cache = AlignedVector<typename G::ThreadCache>(1);
};

/// A game may describe its nodes to a guide. None of this can change an answer.
///
/// `describer` makes the tables by which `describe` lists the inputs of an ordered node and of some
/// of its children. `cell` names a child's move, and `after` makes that move without the node.
/// `log_odds` is a child's priority, scaled to about the logarithm of its odds of being the best.
template <class G>
concept HasGuide =
    HotGame<G> && requires(const G game, const typename G::State state, const typename G::Node node,
                           Score threshold, int child, std::span<const guide::OpenMove> moves,
                           guide::Inputs inputs) {
      { game.describer().layout() } -> std::same_as<guide::Layout>;
      game.describe(game.describer(), state, threshold, node, moves, inputs);
      { game.cell(node, child) } -> std::same_as<int>;
      { game.after(state, child) } -> std::same_as<typename G::State>;
      { game.log_odds(node, child) } -> std::same_as<float>;
    };

/// How many nodes are searched for each slot before a table grows. A table keeps its costly
/// entries, so it may be overfull where the cheap entries are quickly found again.
template <HotGame G>
inline constexpr double kNodesPerSlot = HasExpensiveNodes<G> ? 0.5 : 2;

/// Spreads a key over 64 bits. For a key of one word this is a bijection.
template <std::size_t kWords>
constexpr std::uint64_t hash_of(const Key<kWords>& key) {
  std::uint64_t hash = 0;
  for (const std::uint64_t word : key) {
    hash ^= word;
    hash = (hash ^ (hash >> 29U)) * 0x9e3779b97f4a7c15ULL;
  }
  return hash;
}

/// Maps a hash to `[0, count)`, keeping the order of hashes.
constexpr std::size_t index_of(std::uint64_t hash, std::size_t count) {
  return static_cast<std::size_t>((static_cast<__uint128_t>(hash) * count) >> 64U);
}

}  // namespace firstmove::search
