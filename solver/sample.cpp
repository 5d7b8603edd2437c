#include "solver/sample.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "solver/core/error.h"

namespace firstmove {
namespace {

bool can_be_won_at_once(const Game& game, const Position& position) {
  const Score best = game.limits(position).hi;
  return best > kDraw && game.expand({position, best}, 0).move.has_value();
}

/// A `careful` move gives away no win that the game sees at once, if there is such a move.
std::optional<Move> random_move(const Game& game, const Position& position, bool careful,
                                std::mt19937_64& random) {
  std::vector<Move> moves = game.legal_moves(position);
  std::optional<Move> careless;
  while (!moves.empty()) {
    std::swap(moves[random() % moves.size()], moves.back());
    const Move move = moves.back();
    moves.pop_back();
    const Position child = game.play(position, move);
    if (game.finished(child)) continue;
    if (!careful || !can_be_won_at_once(game, child)) return move;
    careless = move;
  }
  return careless;
}

}  // namespace

Line Sampler::next(int least, int most) {
  constexpr int kAttempts = 10000;
  // Care takes a search for connections at each ply, and on all moves once a side is lost. For a
  // long game on a board of Hex beyond 13x13, that would be a second for each position.
  constexpr int kLongGame = 64;
  constexpr std::size_t kLargeBoard = 169;
  const bool careful = most <= kLongGame || game_.legal_moves(game_.start()).size() <= kLargeBoard;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    int left = least + static_cast<int>(random_() % static_cast<std::uint64_t>(most - least + 1));
    Line line{game_.start(), ""};
    for (; left > 0; --left) {
      const auto move = random_move(game_, line.position, careful, random_);
      if (!move) break;
      line = {game_.play(line.position, *move), game_.append(line.moves, *move)};
    }
    if (left == 0) return line;
  }
  throw InputError("no random game of " + game_.name() + " is still going on after " +
                   std::to_string(least) + " plies: ask for fewer plies");
}

std::optional<Line> DistinctSampler::next() {
  // The last of n positions takes about n attempts, or several times that if it is a rare one.
  const std::size_t attempts = std::min<std::size_t>(2000 + (100 * given_.size()), 200'000);
  for (std::size_t attempt = 0; attempt < attempts; ++attempt) {
    Line line = sampler_.next(least_, most_);
    if (folded_.insert(game_.fold(line.position).position).second || with_images_) {
      if (given_.insert(line.position).second) return line;
    }
  }
  return std::exchange(with_images_, true) ? std::nullopt : next();
}

}  // namespace firstmove
