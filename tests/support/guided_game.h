// A real game with a toy guide, which keeps a record of what its searchers are asked. Its guides
// have random weights, and a search starts below the move that they pick.
#pragma once

#include <algorithm>
#include <limits>
#include <memory>
#include <random>
#include <set>
#include <utility>
#include <vector>

#include "solver/registry.h"

namespace firstmove::testing {

/// For one thread, as in the simulator.
class GuidedGame final : public Game {
 public:
  static constexpr std::size_t kWeights = 20;

  struct Spell {
    std::vector<Question> questions;
    Work start;
    std::uint64_t stream;
  };

  explicit GuidedGame(std::string_view name, Work second = 64)
      : real_(make_game(name)), second_(second) {}

  GuideModel model{.name = "toy 1", .weights = kWeights, .pays = true};
  /// A spell whose stream is a multiple of this gives weights that are not numbers. Zero is none.
  std::uint64_t overflow_every = 0;
  mutable std::vector<Spell> spells;
  /// The work of each guide that a searcher of the usual engine has had, and of the other engine.
  mutable std::set<Work> guides_used;
  mutable std::set<Work> guides_in_rechecks;
  mutable std::size_t hints = 0;

  [[nodiscard]] std::optional<GuideModel> guide_model() const override { return model; }
  [[nodiscard]] Work work_per_second() const override { return second_; }
  [[nodiscard]] std::unique_ptr<Solver> make_solver(const SolverOptions& options) const override {
    return std::make_unique<ToySolver>(*this, options);
  }

  [[nodiscard]] const std::string& name() const override { return real_->name(); }
  [[nodiscard]] Traits traits() const override { return real_->traits(); }
  [[nodiscard]] Position start() const override { return real_->start(); }
  [[nodiscard]] Side to_move(const Position& at) const override { return real_->to_move(at); }
  [[nodiscard]] bool finished(const Position& at) const override { return real_->finished(at); }
  [[nodiscard]] Interval limits(const Position& at) const override { return real_->limits(at); }
  [[nodiscard]] std::vector<Move> legal_moves(const Position& at) const override {
    return real_->legal_moves(at);
  }
  [[nodiscard]] Position play(const Position& at, Move move) const override {
    return real_->play(at, move);
  }
  [[nodiscard]] std::optional<int> plies_left(const Position& at, Score score) const override {
    return real_->plies_left(at, score);
  }
  [[nodiscard]] Folded fold(const Position& at) const override { return real_->fold(at); }
  [[nodiscard]] Move fold(Move move, Symmetry by) const override { return real_->fold(move, by); }
  [[nodiscard]] Move unfold(Move move, Symmetry by) const override {
    return real_->unfold(move, by);
  }
  [[nodiscard]] Line parse(std::string_view moves, Notation notation) const override {
    return real_->parse(moves, notation);
  }
  [[nodiscard]] std::string move_text(Move move) const override { return real_->move_text(move); }
  [[nodiscard]] std::string append(std::string_view moves, Move move) const override {
    return real_->append(moves, move);
  }
  [[nodiscard]] std::string moves_to(const Position& at) const override {
    return real_->moves_to(at);
  }
  [[nodiscard]] std::string literary(std::string_view moves) const override {
    return real_->literary(moves);
  }
  [[nodiscard]] std::string draw(const Position& at) const override { return real_->draw(at); }
  [[nodiscard]] Expansion expand(const Question& question, std::size_t count) const override {
    return real_->expand(question, count);
  }
  [[nodiscard]] Move stubborn_move(const Position& at) const override {
    return real_->stubborn_move(at);
  }
  [[nodiscard]] bool out_of_reach(const Position& /*at*/) const override { return false; }

 private:
  struct ToySearcher final : Searcher {
    ToySearcher(const GuidedGame& its_game, Solver& solver, std::set<Work>& its_record)
        : game(its_game), real(solver.make_searcher()), record(its_record) {}

    SearchResult search(const Question& question, const SearchLimits& limits) override {
      record.insert(limits.guide ? limits.guide->work : 0);
      SearchLimits unguided = limits;
      unguided.guide = nullptr;
      Work detour = 0;
      if (limits.guide) {
        const std::vector<Move> moves = game.legal_moves(question.position);
        const std::span weights = limits.guide->weights();
        const auto pick =
            static_cast<std::size_t>(std::ranges::max_element(weights) - weights.begin());
        const Position child = game.play(question.position, moves[pick % moves.size()]);
        if (!game.finished(child))
          detour = real->search({child, kSlowestWin}, {.budget = 1 + (limits.budget / 4)}).work;
      }
      SearchResult result = real->search(question, unguided);
      result.work += detour;
      return result;
    }
    SearchResult split(const Question& question, const Review& review,
                       const SearchLimits& limits) override {
      return real->split(question, review, {.budget = limits.budget, .stop = limits.stop});
    }
    void learn(const Fact& fact) override { real->learn(fact); }
    void hint(const Position& /*position*/, Move /*move*/) override { ++game.hints; }

    GuidePtr train(const Training& training) override {
      const Work start = training.start ? training.start->work : 0;
      game.spells.push_back(
          {{training.questions.begin(), training.questions.end()}, start, training.stream});
      const auto guide = std::make_shared<Guide>(kWeights);
      guide->work = start + training.budget;
      std::mt19937_64 random(training.seed + (training.stream << 20U));
      for (float& weight : guide->weights()) weight = static_cast<float>(random() % 1000);
      if (game.overflow_every != 0 && training.stream % game.overflow_every == 0)
        guide->weights().back() = std::numeric_limits<float>::quiet_NaN();
      return guide;
    }

    const GuidedGame& game;
    std::unique_ptr<Searcher> real;
    std::set<Work>& record;
  };

  struct ToySolver final : Solver {
    ToySolver(const GuidedGame& its_game, const SolverOptions& options)
        : game(its_game),
          real(game.real_->make_solver(options)),
          rechecks(options.engine == Engine::proof_number) {}

    std::unique_ptr<Searcher> make_searcher() override {
      return std::make_unique<ToySearcher>(game, *real,
                                           rechecks ? game.guides_in_rechecks : game.guides_used);
    }

    const GuidedGame& game;
    std::unique_ptr<Solver> real;
    bool rechecks;
  };

  std::unique_ptr<Game> real_;
  Work second_;
};

}  // namespace firstmove::testing
