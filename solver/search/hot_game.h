// The hot face of a game: what the engines are compiled against.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>

#include "solver/core/fact.h"

namespace firstmove::search {

/// Names a position in the tables. Equal keys must mean equal scores: it is never a hash.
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
/// `expand` judges a state and fills the node. It leaves `count` children to search, and a `bound`
/// for all other moves. If `bound` reaches the threshold, `count` is zero and `settling_move`
/// attains it. Otherwise no move left out scores more than both `bound` and the best child. A child
/// is never a finished game, and no position can follow itself.
///
/// `order` is a step of its own so that the children's table entries load while it runs.
/// `attains` is knowledge too dear to spend on children that the table answers. If it is true, the
/// move reaches the threshold. False says nothing.
///
/// `probe` lists, from the cheapest on, other thresholds whose answer may settle a question sooner.
template <class G>
concept HotGame = requires(const G game, const typename G::State state, typename G::Node node,
                           const Position position, Score threshold, int child) {
  { G::kKeyWords } -> std::convertible_to<std::size_t>;
  { G::kMaxChildren } -> std::convertible_to<std::size_t>;
  { G::kMaxScore } -> std::convertible_to<int>;
  // Nodes between two looks at the stop flag: well under a millisecond's worth, and at least 1.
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
/// `proof` is what the answer of a node rests on, in a form that holds for every position with the
/// node's key. The table keeps only a position's latest bound, with its proof. `absorb` takes in
/// the proof of each child that is answered, by search or by the table, and whether the move
/// reaches the threshold. A child that is `struck` is not searched: it falls short, and scores no
/// more than the node's `bound`.
///
/// `witness` turns a proof into a fact's witness, given the bound that it proves, and `proof_in`
/// turns it back. From an empty witness, that makes the weakest proof.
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

/// A game whose nodes take microseconds. Its tables grow while they still have room, and
/// proof-number search keeps its recent nodes instead of expanding them again. That search
/// multiplies a child's proof number by its `handicap`, which is at least 1, so that the game's
/// opinion of a move outlasts the move's first numbers. Of `open` children that are not yet
/// refuted, it favours the first `focus`, by priority.
template <class G>
concept HasExpensiveNodes =
    HotGame<G> && std::equality_comparable<typename G::State> &&
    std::is_trivially_copyable_v<typename G::Node> &&
    requires(const G game, const typename G::Node node, int open, int child) {
      { game.handicap(node, child) } -> std::same_as<float>;
      { game.focus(open) } -> std::same_as<int>;
    };

/// A game may carry notes from node to node. Each thread has one thread cache, which starts out
/// zeroed, and attaches it to all its nodes. Other nodes are zeroed, and have none.
template <class G>
concept HasThreadCache = requires(typename G::Node node, typename G::ThreadCache thread_cache) {
  G::attach(node, thread_cache);
};

/// How full a table gets before it grows. It keeps its costly entries, so where the others are
/// quickly found again, it loses little by being somewhat overfull.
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
