#include "solver/games/connect/full_search/full_search.h"

#include <algorithm>
#include <utility>

#include "solver/games/connect/full_search/hot.h"
#include "solver/games/connect/proof/winning_strategy.h"
#include "solver/games/connect/searcher.h"
#include "solver/search/engines.h"

namespace firstmove::connect {
namespace {

/// What it may cost to find the rest of the turn of a fact below the question.
constexpr Work kNodesToComplete = 4096;
/// While the blocking game is open, the real one gets one part in so many.
constexpr Work kRealShare = 8;

class FullSearcher final : public Searcher {
 public:
  FullSearcher(const Rules& rules, Knowledge knowledge, std::unique_ptr<Searcher> engine)
      : rules_(rules), knowledge_(knowledge), engine_(std::move(engine)) {}

  void learn(const Fact& fact) override {
    engine_->learn({with_blocker(fact.position, {}), fact.bounds, {}, fact.work});
    for (const Side side : {Side::first, Side::second}) {
      if (fact.witness != blocking_witness(side)) continue;
      engine_->learn({with_blocker(fact.position, side), {kDraw, kDraw}, {}, fact.work});
    }
  }

  void copy(const Entries& entries) override { engine_->copy(entries); }

  void avoid(std::span<const Mark> left, std::span<const Mark> entered) override {
    engine_->avoid(left, entered);
  }

  /// The engines' keys fold no symmetry and their moves are single stones, so they get every image
  /// of the turn, stone by stone.
  void hint(const Position& position, Move move) override {
    const Geometry& g = rules_.geometry();
    for (const Symmetry symmetry : g.symmetries) {
      State state = rules_.image(rules_.decode(position), symmetry);
      for (const Cell cell : g.image(Stones(move), symmetry)) {
        if (state.over()) break;
        for (const auto blocker : {std::optional<Side>{}, {Side::first}, {Side::second}})
          engine_->hint(with_blocker(rules_.encode(state), blocker), Stones{cell}.move());
        state = rules_.place(state, cell);
      }
    }
  }

  /// Trains for the real game, and for the blocking game where that is searched.
  GuidePtr train(const Training& training) override {
    std::vector<Question> questions;
    for (const auto& [position, threshold] : training.questions) {
      questions.push_back({with_blocker(position, {}), threshold});
      const Board board(rules_.geometry(), rules_.decode(position).stones);
      if (knowledge_.blocking_game && prospect_of(board) != Prospect::hopeless)
        questions.push_back(
            {with_blocker(position, blocker_for({position, threshold})), threshold});
    }
    Training own = training;
    own.questions = questions;
    return engine_->train(own);
  }

  std::optional<Guess> guess(const Question& question, const SearchLimits& limits) override {
    const State state = rules_.decode(question.position);
    SearchLimits share = limits;
    share.budget = 1 + (limits.budget / state.left);
    Guess whole;
    Stones turn;
    for (State now = state; !now.over() && turn.size() < state.left;
         now = rules_.play(state, turn)) {
      const auto stone =
          engine_->guess({with_blocker(rules_.encode(now), {}), question.threshold}, share);
      if (!stone) return std::nullopt;
      if (turn.empty()) whole.chance = stone->chance;
      whole.work += stone->work;
      // Where every stone loses, the engine may name none that is legal.
      const Stones named(stone->move.value_or(Move{}));
      if (named.empty() || !has(rules_.empty(now), named[0])) break;
      turn.add(named[0]);
    }
    whole.move = rules_.whole_turn(state, turn).move();
    return whole;
  }

  SearchResult search(const Question& question, const SearchLimits& limits) override {
    SearchResult all;
    SearchLimits rest = limits;
    if (knowledge_.blocking_game) {
      rest.budget -= limits.budget / kRealShare;
      ask(question, blocker_for(question), rest, all);
      if (all.bounds.settles(question.threshold)) return all;
      rest.budget = limits.budget - std::min(limits.budget - 1, all.work);
    }
    ask(question, {}, rest, all);
    return all;
  }

  /// The branches are those of the blocking game, for as long as that may answer the question.
  SearchResult split(const Question& question, const Review& review,
                     const SearchLimits& limits) override {
    const Side blocker = blocker_for(question);
    bool blocking = knowledge_.blocking_game;
    for (const Fact& fact : review.answered) {
      if (auto found = by_rest_of_turn(question, fact)) return *std::move(found);
      learn(fact);
      blocking = blocking && fact.witness == blocking_witness(blocker);
    }
    const Review rest{.bet = review.bet, .stake = review.stake};
    SearchResult all;
    if (blocking) ask(question, blocker, limits, all, &rest);
    if (all.bounds.settles(question.threshold)) return all;
    Split in_blocking_game = std::move(all.split);
    ask(question, {}, limits, all, &rest);
    if (!all.split.branches.empty() && !in_blocking_game.branches.empty())
      all.split = std::move(in_blocking_game);
    return all;
  }

 private:
  /// The answer, if a fact about the position after the turn's next stone gives a yes. The engine
  /// would have to search again for the rest of that turn.
  [[nodiscard]] std::optional<SearchResult> by_rest_of_turn(const Question& question,
                                                            const Fact& fact) const {
    const State state = rules_.decode(question.position);
    const State after = rules_.decode(fact.position);
    if (after.mover != state.mover || fact.bounds.lo < question.threshold || !fact.move)
      return std::nullopt;
    Stones turn(*fact.move);
    turn.add(lowest(rules_.empty(state) & ~rules_.empty(after)));
    SearchResult found{.bounds = {.lo = fact.bounds.lo},
                       .move = rules_.whole_turn(state, turn).move()};
    if (fact.witness == blocking_witness(state.mover)) found.witness = fact.witness;
    return found;
  }

  /// The side that only needs a draw.
  [[nodiscard]] Side blocker_for(const Question& question) const {
    const Side mover = rules_.decode(question.position).mover;
    return question.threshold > kDraw ? other(mover) : mover;
  }

  /// Searches one of the two games, or with a review splits the question in that game.
  void ask(const Question& question, std::optional<Side> blocker, SearchLimits limits,
           SearchResult& all, const Review* review = nullptr) {
    std::vector<Lead> leads;
    for (const Lead& lead : limits.leads)
      leads.push_back({with_blocker(lead.position, blocker), lead.work});
    limits.leads = leads;
    const Position position = with_blocker(question.position, blocker);
    SearchResult found = review != nullptr
                             ? engine_->split({position, question.threshold}, *review, limits)
                             : engine_->search({position, question.threshold}, limits);
    all.split = std::move(found.split);
    all.work += found.work;
    all.left = found.left;
    all.entries.insert(all.entries.end(), found.entries.begin(), found.entries.end());
    all.marks.insert(all.marks.end(), found.marks.begin(), found.marks.end());
    for (Lead& lead : found.leads) {
      lead.position.bytes.pop_back();
      all.leads.push_back(std::move(lead));
    }
    const SearchLimits little{.budget = kNodesToComplete, .stop = limits.stop};
    for (Fact& fact : found.facts) {
      if (make_real(fact, blocker, little, all.work)) all.facts.push_back(std::move(fact));
    }
    Fact answer{position, found.bounds, found.move};
    if (found.bounds.settles(question.threshold) &&
        make_real(answer, blocker, {.stop = limits.stop}, all.work)) {
      all.bounds = answer.bounds;
      all.move = answer.move;
      all.witness = answer.witness;
    }
  }

  /// Turns a fact of the engine's into one of the rules'. Returns false if nothing is left of it.
  bool make_real(Fact& fact, std::optional<Side> blocker, const SearchLimits& limits, Work& work) {
    fact.position.bytes.pop_back();
    const State state = rules_.decode(fact.position);
    if (state.over()) return false;
    if (blocker) {
      // The blocking game goes on after a row of the blocker's, and no real game does.
      const Cells& own = state.stones[index(*blocker)];
      for (Cell cell = 0; cell < rules_.shape().cells(); ++cell) {
        if (has(own, cell) && rules_.completes_row(own, cell)) return false;
      }
      // Of the blocking game, only the blocker's success carries over.
      const bool blocks = state.mover == blocker;
      if (blocks ? fact.bounds.lo < kDraw : fact.bounds.hi > kDraw) return false;
      fact.bounds = blocks ? Interval{.lo = kDraw} : Interval{.hi = kDraw};
      if (!blocks) fact.move.reset();
      fact.witness = blocking_witness(*blocker);
    }
    if (!fact.move) return true;
    Stones turn(*fact.move);
    for (State now = rules_.play(state, turn); now.mover == state.mover;
         now = rules_.play(state, turn)) {
      const SearchResult next =
          engine_->search({with_blocker(rules_.encode(now), blocker), fact.bounds.lo}, limits);
      work += next.work;
      if (!next.move) return false;
      turn.add(Stones(*next.move)[0]);
    }
    fact.move = rules_.whole_turn(state, turn).move();
    return true;
  }

  const Rules& rules_;
  Knowledge knowledge_;
  std::unique_ptr<Searcher> engine_;
};

class FullSolver final : public Solver {
 public:
  FullSolver(const Rules& rules, Knowledge knowledge, const SolverOptions& options)
      : rules_(rules),
        knowledge_(knowledge),
        engines_(rules.shape().cells() <= kBitsIn<OneWord>
                     ? search::make_solver(Hot<OneWord>(rules, knowledge), options,
                                           engine_for(rules.shape()))
                     : search::make_solver(Hot<Cells>(rules, knowledge), options,
                                           engine_for(rules.shape()))) {}

  std::unique_ptr<Searcher> make_searcher() override {
    return std::make_unique<FullSearcher>(rules_, knowledge_, engines_->make_searcher());
  }

 private:
  const Rules& rules_;
  Knowledge knowledge_;
  std::unique_ptr<Solver> engines_;
};

}  // namespace

// As measured. With long roads and one stone a turn, a poor block takes long to refute, and
// alpha-beta cannot turn away from it.
Engine engine_for(const Shape& shape) {
  return shape.p == 1 && shape.k >= 5 ? Engine::proof_number : Engine::alpha_beta;
}

GuideModel guide_model(const Rules& rules) {
  // Every size class has the same inputs.
  return search::guide_model(Hot<Cells>(rules, {}), "roads-1");
}

std::unique_ptr<Solver> make_full_search_solver(const Rules& rules, Knowledge knowledge,
                                                const SolverOptions& options) {
  return std::make_unique<FullSolver>(rules, knowledge, options);
}

}  // namespace firstmove::connect
