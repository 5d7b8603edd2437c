#include "solver/games/connect/searcher.h"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <mutex>
#include <utility>

#include "solver/games/connect/full_search/blocking.h"
#include "solver/games/connect/full_search/full_search.h"
#include "solver/games/connect/proof/follow.h"
#include "solver/games/connect/proof/prover.h"
#include "solver/games/connect/proof/replay.h"
#include "solver/games/connect/proof/tuning.h"

namespace firstmove::connect {
namespace {

/// Where both run, the prover begins with this many nodes. Then each turn is twice as long, and the
/// engine's are kEngineShare times the prover's.
constexpr Work kFirstSlice = 256;
constexpr Work kEngineShare = 16;
/// The same where the prover runs alone.
constexpr Work kFirstLongSlice = Work{1} << 17U;
/// The side that looks far behind stays so many levels behind, which is about a tenth of the work.
constexpr int kUnderdogLevels = 6;

double potential_of(const Board& board, Side side) {
  const Potential potential(board.shape().p);
  double sum = 0;
  for (int lack = 1; lack <= board.shape().k; ++lack) {
    for (int word = 0; word < board.geometry().words; ++word) {
      sum += potential.weight(lack) * count(board.lacking(side, lack, word));
    }
  }
  return sum;
}

/// The side whose win is looked for first, and the levels by which the other stays behind.
struct Favourite {
  Side side;
  int lead;
};

/// It is the side with the better roads, counting the mover's stones to come. Its lead grows with
/// the difference, since each level of a wrong lead about doubles the work.
Favourite favourite_in(const Board& board, const State& state) {
  const int p = board.shape().p;
  const auto strength = [&](Side side) {
    int sum = 0;
    for (int word = 0; word < board.geometry().words; ++word) {
      for (int beyond = 1; beyond <= 3; ++beyond) sum += count(board.open(side, p + beyond, word));
      sum += 2 * count(board.open(side, p + 2, word));
    }
    return sum;
  };
  constexpr int kWorthOfAStone = 20;
  constexpr int kStrengthPerLevel = 4;
  const Side waiting = other(state.mover);
  const int margin = strength(state.mover) + (kWorthOfAStone * state.left) - strength(waiting);
  return {margin >= 0 ? state.mover : waiting,
          std::min(kUnderdogLevels, std::abs(margin) / kStrengthPerLevel)};
}

/// What the threads share. The engines' tables are made only if a question needs them.
class ConnectSolver final : public Solver {
 public:
  ConnectSolver(const Rules& of, Knowledge with, const SolverOptions& options)
      : rules(of),
        knowledge(with),
        shared(options.shared),
        memory(for_prover(of, options.memory)),
        options_(options) {
    options_.memory -= for_prover(of, options.memory);
  }

  std::unique_ptr<Searcher> make_searcher() override;

  std::unique_ptr<Searcher> make_engine() {
    std::call_once(made_, [&] { engines_ = make_full_search_solver(rules, knowledge, options_); });
    return engines_->make_searcher();
  }

  const Rules& rules;
  const Knowledge knowledge;
  const bool shared;
  Memory memory;

 private:
  static std::size_t for_prover(const Rules& rules, std::size_t bytes) {
    return prospect_of(Board(rules.geometry())) == Prospect::hopeless ? bytes / 4 * 3 : bytes / 8;
  }

  SolverOptions options_;
  std::once_flag made_;
  std::unique_ptr<Solver> engines_;
};

class ConnectSearcher final : public Searcher {
 public:
  explicit ConnectSearcher(ConnectSolver& solver)
      : solver_(solver), rules_(solver.rules), prover_(solver.memory, meter_, solver.shared) {}

  void learn(const Fact& fact) override {
    const State state = rules_.decode(fact.position);
    Board board(rules_.geometry(), state.stones);
    if (prospect_of(board) != Prospect::hopeless) engine().learn(fact);
    const Symmetry back = Geometry::inverse(rules_.folding(state));
    const Witness witness = decode(rules_.geometry(), fact.witness, back);
    if (witness.strategy && can_attack(state, witness.attacker)) {
      prover_.learn(board, witness.attacker, state.mover, state.left, witness.strategy);
    }
  }

  void copy(const Entries& entries) override {
    if (!entries.empty() && !News::hear(rules_.geometry(), entries, solver_.memory))
      engine().copy(entries);
  }

  void avoid(std::span<const Mark> left, std::span<const Mark> entered) override {
    if (engine_) engine_->avoid(left, entered);
    for (const Mark mark : left) solver_.memory.busy.remove(mark);
    for (const Mark mark : entered) solver_.memory.busy.add(mark);
  }

  /// The prover tries a hint as it does a turn that has won against a like defence.
  void hint(const Position& position, Move move) override {
    const Geometry& g = rules_.geometry();
    const State state = rules_.decode(position);
    if (prospect_of(Board(g, state.stones)) != Prospect::hopeless) engine().hint(position, move);
    for (const Symmetry symmetry : g.symmetries) {
      const Board board(g, rules_.image(state, symmetry).stones);
      solver_.memory.keep_precedent(board.hash(state.mover), {g.image(Stones(move), symmetry),
                                                              board.stones(other(state.mover))});
    }
  }

  GuidePtr train(const Training& training) override { return engine().train(training); }
  std::optional<Guess> guess(const Question& question, const SearchLimits& limits) override {
    return engine().guess(question, limits);
  }

  SearchResult search(const Question& question, const SearchLimits& limits) override {
    const State state = rules_.decode(question.position);
    Board board(rules_.geometry(), state.stones);
    SearchResult all;
    bool proving = can_attack(state, state.mover);
    const bool hopeless = prospect_of(board) == Prospect::hopeless;
    prover_.report(hopeless ? std::max(limits.notable, kNotableNodes) : kUnlimitedWork);
    const auto rest = [&] { return limits.budget - std::min(limits.budget, all.work); };
    const auto open = [&] {
      return !all.bounds.settles(question.threshold) && rest() > 0 && !limits.stop.requested();
    };
    for (Work slice = hopeless ? kFirstLongSlice : kFirstSlice; open();
         slice = std::min(2 * slice, kUnlimitedWork / 64)) {
      if (proving) {
        meter_ = {.limit = std::min(slice, rest()), .stop = limits.stop};
        proving = prove(board, state, limits.costly, all);
        all.work += meter_.nodes;
      }
      if (!open() || (hopeless && proving)) continue;
      SearchLimits share = limits;
      share.budget = std::min(kEngineShare * slice, rest());
      absorb(engine().search(question, share), all);
    }
    if (hopeless) prover_.news().move_into(all);
    prover_.report(kUnlimitedWork);
    if (!all.bounds.settles(question.threshold)) add_own_lead(question, limits, all);
    return all;
  }

  SearchResult split(const Question& question, const Review& review,
                     const SearchLimits& limits) override {
    const State state = rules_.decode(question.position);
    Board board(rules_.geometry(), state.stones);
    // The provers of several ranks share one search better than they take a part each.
    if (prospect_of(board) == Prospect::hopeless && can_attack(state, state.mover)) return {};
    for (const Fact& fact : review.answered) learn(fact);
    SearchResult all = engine().split(question, review, limits);
    if (all.bounds.settles(question.threshold) || !review.bet || !can_attack(state, state.mover))
      return all;
    // No branch stands for the attacks that are rated too low, or for those of the other side.
    meter_ = {.limit = limits.budget, .stop = limits.stop};
    prove(board, state, limits.costly, all);
    all.work += meter_.nodes;
    return all;
  }

 private:
  Searcher& engine() {
    if (!engine_) engine_ = solver_.make_engine();
    return *engine_;
  }

  /// The prover counts threats, and lists replies, only up to two stones.
  [[nodiscard]] bool can_attack(const State& state, Side side) const {
    return solver_.knowledge.prover && rules_.shape().p <= kMaxThreatTurn &&
           (side == state.mover || state.left <= kMaxThreatTurn);
  }

  /// Takes the two sides through the levels until the meter is spent. Returns false if no level is
  /// left.
  bool prove(Board& board, const State& state, Work costly, SearchResult& all) {
    const auto [favourite, lead] = favourite_in(board, state);
    prover_.listen(costly, [&](const Board& below, const Witness& witness, Work work) {
      const State there{below.stones(), witness.attacker, stones_to_place(below, rules_.shape().p)};
      all.facts.push_back(fact_of(rules_, there, witness, work));
    });
    const auto won = [&](Side side, StrategyPtr strategy) {
      if (!strategy) return false;
      Fact fact = fact_of(rules_, state, {side, std::move(strategy)});
      all.bounds = fact.bounds;
      all.move = fact.move;
      all.witness = std::move(fact.witness);
      return true;
    };
    if (won(state.mover, prover_.force(board, state.mover, state.left))) return true;
    for (int level = 0; level <= kHighestLevel + kUnderdogLevels; ++level) {
      for (const Side side : {favourite, other(favourite)}) {
        const int own = side == favourite ? level : std::max(0, level - lead);
        if (own > kHighestLevel || !can_attack(state, side)) continue;
        if (won(side, prover_.prove(board, side, state.mover, state.left, own)) || meter_.spent())
          return true;
      }
    }
    return false;
  }

  static void absorb(SearchResult part, SearchResult& all) {
    part.work += all.work;
    std::ranges::move(all.facts, std::back_inserter(part.facts));
    part.entries.insert(part.entries.end(), all.entries.begin(), all.entries.end());
    std::ranges::move(all.leads, std::back_inserter(part.leads));
    all = std::move(part);
  }

  /// The question's lead has the work of all the slices, and of earlier searches.
  static void add_own_lead(const Question& question, const SearchLimits& limits,
                           SearchResult& all) {
    std::erase_if(all.leads, [&](const Lead& lead) { return lead.position == question.position; });
    const auto earlier = std::ranges::find(limits.leads, question.position, &Lead::position);
    const Work work = all.work + (earlier == limits.leads.end() ? 0 : earlier->work);
    if (work >= limits.costly) all.leads.push_back({question.position, work});
  }

  ConnectSolver& solver_;
  const Rules& rules_;
  Meter meter_;
  Prover prover_;
  std::unique_ptr<Searcher> engine_;
};

std::unique_ptr<Searcher> ConnectSolver::make_searcher() {
  return std::make_unique<ConnectSearcher>(*this);
}

}  // namespace

Prospect prospect_of(const Board& board) {
  constexpr int kFewCells = 64;
  constexpr double kLowPotential = 2;
  constexpr double kHighPotential = 6;
  if (count(board.empty()) <= kFewCells) return Prospect::fair;
  const double potential =
      std::min(potential_of(board, Side::first), potential_of(board, Side::second));
  if (potential < kLowPotential) return Prospect::fair;
  return potential < kHighPotential ? Prospect::poor : Prospect::hopeless;
}

std::unique_ptr<Solver> make_solver(const Rules& rules, Knowledge knowledge,
                                    const SolverOptions& options) {
  return std::make_unique<ConnectSolver>(rules, knowledge, options);
}

}  // namespace firstmove::connect
