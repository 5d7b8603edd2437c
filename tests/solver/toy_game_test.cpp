// The engines on a game unlike Connect Four: some moves keep the turn, and proofs strike moves.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "solver/search/engines.h"
#include "solver/solve.h"

namespace firstmove::search {
namespace {

/// A random graph whose moves lead to lower numbers. In each position the mover may also cash in,
/// for a score that the position fixes.
class Toy {
 public:
  static constexpr int kPositions = 3000;
  static constexpr std::size_t kKeyWords = 1;
  static constexpr std::size_t kMaxChildren = 3;
  static constexpr int kMaxScore = 40;
  static constexpr Work kPollInterval = 1;
  static constexpr Move kCashIn{kMaxChildren};

  using State = int;
  struct Node {
    State state;
    int count;
    Score threshold;
    bool refuted_one = false;
  };

  explicit Toy(std::uint64_t seed) : places_(kPositions) {
    std::mt19937_64 random(seed);
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    for (State state = 0; state < kPositions; ++state) {
      Place& place = places_[state];
      place.cash = Score{below(state < kEnds ? (2 * kMaxScore) + 1 : kMaxScore / 2) - kMaxScore};
      place.score = place.cash;
      for (int child = 0; child < children(state); ++child) {
        place.next[child] = state - 1 - below(kEnds);
        place.turns[child] = below(3) == 0 ? Turn::stays : Turn::passes;
        place.score = std::max(place.score, score_of(state, static_cast<Move>(child)));
      }
    }
  }

  [[nodiscard]] Score score_of(State state) const { return places_[state].score; }
  [[nodiscard]] Score score_of(State state, Move move) const {
    const Place& place = places_[state];
    if (move == kCashIn) return place.cash;
    const auto child = static_cast<std::size_t>(move);
    return across(place.turns.at(child), score_of(place.next.at(child)));
  }

  static std::size_t max_depth() { return kPositions; }
  static State load(const Position& position) { return std::stoi(position.bytes); }
  static Position save(State state) { return {std::to_string(state)}; }
  static Key<1> key(State state) { return {static_cast<std::uint64_t>(state)}; }

  void expand(State state, Score threshold, Node& node) const {
    node = {state, places_[state].cash >= threshold ? 0 : children(state), threshold};
  }
  [[nodiscard]] Score bound(const Node& node) const { return places_[node.state].cash; }
  static Move settling_move(const Node& /*node*/) { return kCashIn; }

  static Move move(const Node& /*node*/, int child) { return static_cast<Move>(child); }
  [[nodiscard]] Turn turn(const Node& node, int child) const {
    return places_[node.state].turns[child];
  }
  [[nodiscard]] State child(State state, const Node& /*node*/, int child) const {
    return places_[state].next[child];
  }
  [[nodiscard]] Key<1> child_key(const Node& node, int index) const {
    return key(child(node.state, node, index));
  }
  /// Knows the answer for a few moves.
  [[nodiscard]] bool attains(State state, Score threshold, const Node& node, int index) const {
    return child(state, node, index) % 16 == 0 && score_of(state, move(node, index)) >= threshold;
  }

  /// One to each side.
  static std::optional<Score> probe(State /*state*/, Score threshold, int number) {
    if (number > 1) return std::nullopt;
    return Score{std::clamp(threshold.value() + (number == 0 ? 9 : -9), -kMaxScore, kMaxScore)};
  }

  /// A proof is just its position, which shows that the right one arrives.
  static constexpr std::size_t kProofWords = 1;
  static Key<1> proof(const Node& node) { return key(node.state); }
  static std::string witness(State /*state*/, Key<1> /*proof*/, Score /*bound*/) { return {}; }
  static Key<1> proof_in(State state, const std::string& /*witness*/) { return key(state); }

  /// A refutation shows which of its siblings are no better than cashing in, if they lead to an
  /// even number.
  void absorb(Node& node, int index, Key<1> below, bool reaches) const {
    EXPECT_EQ(below, child_key(node, index));
    EXPECT_EQ(reaches, score_of(node.state, move(node, index)) >= node.threshold);
    node.refuted_one = !reaches;
  }
  [[nodiscard]] bool struck(const Node& node, int index) const {
    const bool is_struck = node.refuted_one && child(node.state, node, index) % 2 == 0 &&
                           score_of(node.state, move(node, index)) <= bound(node);
    *strikes += is_struck ? 1 : 0;
    return is_struck;
  }
  std::shared_ptr<std::atomic<int>> strikes = std::make_shared<std::atomic<int>>();

  static void order(State /*state*/, Score /*threshold*/, Node& /*node*/) {}
  /// The extremes, which must not upset the order.
  static std::int16_t priority(const Node& node, int child) {
    return std::array<std::int16_t, 3>{-32768, 0, 32767}[(node.state + child) % 3];
  }
  static FirstNumbers first_numbers(const Node& /*node*/, int /*child*/) { return {}; }

 private:
  /// The lowest positions have no moves.
  static constexpr int kEnds = 300;

  struct Place {
    Score cash;
    Score score;
    std::array<State, kMaxChildren> next;
    std::array<Turn, kMaxChildren> turns;
  };

  static int children(State state) { return state < kEnds ? 0 : 1 + std::min(state % 8, 2); }

  std::vector<Place> places_;
};

void expect_toy_solved(int threads) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Toy toy(seed);
    const Engine engine = seed % 2 == 0 ? Engine::alpha_beta : Engine::proof_number;
    const auto solver = make_solver(toy, {.memory = kLeastMemory, .shared = threads > 1}, engine);
    std::vector<std::unique_ptr<Searcher>> searchers(threads);
    std::ranges::generate(searchers, [&] { return solver->make_searcher(); });
    for (int state = Toy::kPositions - 1; state >= 0; state -= 47) {
      Fact fact{.position = Toy::save(state), .bounds = {Score{-41}, Score{41}}};
      solve(searchers, fact, Precision::exact);
      ASSERT_EQ(fact.bounds, (Interval{toy.score_of(state), toy.score_of(state)})) << state;
      ASSERT_EQ(toy.score_of(state, fact.move.value_or(Move{99})), toy.score_of(state)) << state;
    }
    EXPECT_GT(*toy.strikes, 0);
  }
}

TEST(ToyGame, IsSolvedByBothEngines) { expect_toy_solved(1); }

TEST(ToyGame, IsSolvedByThreadsOfBothEngines) { expect_toy_solved(3); }

}  // namespace
}  // namespace firstmove::search
