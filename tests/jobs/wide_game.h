// A toy with what Connect Four lacks: no draws, hundreds of moves, a side that may move twice
// running, and moves that are left out under a witness.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "solver/game.h"

namespace firstmove::testing {

/// A position is a depth, a number and a side. Moves lead one deeper, to numbers that a hash picks.
/// One move in eight keeps the turn. Most lead to number 0, which ends the game, as the last depth
/// does.
class WideGame final : public Game {
 public:
  static constexpr int kMoves = 200;
  /// Moves from here on lose at once, and `expand` leaves them out.
  static constexpr int kSensibleMoves = 150;
  static constexpr char kDepth = 6;

  explicit WideGame(std::uint64_t seed) : seed_(seed) {}

  [[nodiscard]] const std::string& name() const override { return name_; }
  [[nodiscard]] Line parse(std::string_view /*moves*/, Notation /*notation*/) const override {
    return {};
  }
  [[nodiscard]] std::string move_text(Move /*move*/) const override { return {}; }
  [[nodiscard]] std::string append(std::string_view /*moves*/, Move /*move*/) const override {
    return {};
  }
  [[nodiscard]] std::string moves_to(const Position& /*position*/) const override { return ""; }
  [[nodiscard]] std::string literary(std::string_view /*moves*/) const override { return {}; }
  [[nodiscard]] std::string draw(const Position& /*position*/) const override { return name_; }
  [[nodiscard]] std::optional<int> plies_left(const Position& /*position*/,
                                              Score /*score*/) const override {
    return {};
  }

  [[nodiscard]] Position start() const override { return {{0, 1, 0}}; }
  [[nodiscard]] Side to_move(const Position& position) const override {
    return position.bytes[2] == 0 ? Side::first : Side::second;
  }
  /// A finished game with an even number is won for the side to move.
  [[nodiscard]] bool finished(const Position& position) const override {
    return position.bytes[0] == kDepth || position.bytes[1] == 0;
  }
  [[nodiscard]] Interval limits(const Position& position) const override {
    if (!finished(position)) return {Score{-1}, Score{1}};
    const Score score{position.bytes[1] % 2 == 0 ? 1 : -1};
    return {score, score};
  }
  [[nodiscard]] std::vector<Move> legal_moves(const Position& position) const override {
    return moves_below(finished(position) ? 0 : kMoves);
  }
  [[nodiscard]] Position play(const Position& position, Move move) const override {
    std::uint64_t hash = seed_ + std::hash<Position>{}(position) + static_cast<std::uint64_t>(move);
    for (int round = 0; round < 2; ++round) hash = (hash ^ (hash >> 31U)) * 0x9e3779b97f4a7c15ULL;
    const bool blunder = static_cast<int>(move) >= kSensibleMoves || (hash >> 50U) % 60 != 0;
    const bool stays = !blunder && (hash >> 40U) % 8 == 0;
    return {{static_cast<char>(position.bytes[0] + 1),
             static_cast<char>(blunder ? 0 : 1 + ((hash >> 20U) % 12)),
             static_cast<char>(stays ? position.bytes[2] : 1 - position.bytes[2])}};
  }

  [[nodiscard]] Folded fold(const Position& position) const override { return {position}; }
  [[nodiscard]] Move fold(Move move, Symmetry /*symmetry*/) const override { return move; }
  [[nodiscard]] Move unfold(Move move, Symmetry /*symmetry*/) const override { return move; }

  [[nodiscard]] Expansion expand(const Question& /*question*/, std::size_t count) const override {
    return {moves_below(std::min<std::size_t>(count, kSensibleMoves)), Score{-1}, std::nullopt};
  }
  [[nodiscard]] Move stubborn_move(const Position& /*position*/) const override { return Move{}; }
  [[nodiscard]] bool out_of_reach(const Position& /*position*/) const override { return false; }
  [[nodiscard]] Work work_per_second() const override { return 1; }
  [[nodiscard]] std::unique_ptr<Solver> make_solver(
      const SolverOptions& /*options*/) const override {
    return std::make_unique<Forgetful>(*this);
  }

 private:
  /// Plain depth-first search with no table at all, so only splitting or a larger budget helps it.
  class Forgetful final : public Solver, public Searcher {
   public:
    explicit Forgetful(const Game& game) : game_(game) {}

    std::unique_ptr<Searcher> make_searcher() override {
      return std::make_unique<Forgetful>(game_);
    }
    void learn(const Fact& /*fact*/) override {}

    SearchResult split(const Question& question, const Review& review,
                       const SearchLimits& /*limits*/) override {
      SearchResult result{.split = {.strikes = true}};
      for (const Move move : moves_below(kSensibleMoves)) {
        const Position child = game_.play(question.position, move);
        const auto fact = std::ranges::find(review.answered, child, &Fact::position);
        const Interval known = fact == review.answered.end() ? game_.limits(child) : fact->bounds;
        const Interval score = across(turn_between(game_, question.position, child), known);
        if (score.lo > kDraw) return {.bounds = score, .move = move, .witness = "reviewed"};
        if (!score.exact()) result.split.branches.push_back({move});
      }
      if (!result.split.branches.empty()) return result;
      return {.bounds = {Score{-1}, Score{-1}}, .witness = "reviewed"};
    }

    SearchResult search(const Question& question, const SearchLimits& search_limits) override {
      SearchResult result;
      const Score score = minimax(question.position, search_limits.budget, result);
      if (result.work > search_limits.budget) return {.work = search_limits.budget};
      result.bounds = {score, score};
      result.witness = "searched";
      return result;
    }

   private:
    Score minimax(const Position& position, Work budget, SearchResult& result) const {
      if (game_.finished(position) || ++result.work > budget) return game_.limits(position).lo;
      for (const Move move : game_.legal_moves(position)) {
        const Position child = game_.play(position, move);
        const Score score = minimax(child, budget, result);
        result.move = move;
        if (across(turn_between(game_, position, child), score) > kDraw) return Score{1};
      }
      return Score{-1};
    }

    const Game& game_;
  };

  static std::vector<Move> moves_below(std::size_t end) {
    std::vector<Move> moves(end);
    for (std::size_t move = 0; move < end; ++move) moves[move] = static_cast<Move>(move);
    return moves;
  }

  std::string name_ = "wide";
  std::uint64_t seed_;
};

}  // namespace firstmove::testing
