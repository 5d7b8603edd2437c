// The top of the proofs that a run expects: one move, the bet, where the answer should be yes, and
// every move where it should be no. If the bets hold, its open leaves are all the work that is
// left.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "solver/game.h"
#include "storage/runs/outline.h"

namespace firstmove::jobs {

struct Outline {
  using State = storage::Outline::State;

  struct Node {
    /// The index of an earlier node. A root has its own.
    std::size_t parent = 0;
    /// From the parent. It may be only a part of a turn.
    Move move{};
    /// Not folded.
    Question question;
    bool expected = false;
    State state = State::open;
    bool bet = false;
    bool searching = false;
    /// A guess at its share of the work that is left. The shares of the open leaves add up to 1.
    double share = 0;
    Work spent = 0;
  };

  /// Each is followed by those below it. A position that several lines lead to stands once.
  std::vector<Node> nodes{};
  /// The result that is expected, if there is only one position.
  Winner bet = Winner::unknown;
  /// Whether no further questions are expected, as they are for an exact score.
  bool whole = true;
  std::uint64_t leaves_proven = 0;
  std::uint64_t failed_bets = 0;

  /// The indexes of the open leaves, in order.
  [[nodiscard]] std::vector<std::size_t> leaves() const;
};

/// Gives the moves, in plain notation, that lead to a root.
using RootMoves = std::function<std::string(const Position&)>;

/// The moves that lead to a node, in plain notation.
std::string moves_to(const Game& game, const Outline& outline, std::size_t node,
                     const RootMoves& root_moves);

/// The outline in words, cut down to about its `most` largest parts.
storage::Outline describe(const Game& game, const Outline& outline, const RootMoves& root_moves,
                          std::size_t most);

/// Cuts the open leaves into runs of about equal shares, so that relatives stay together. There are
/// fewer than `parts` if there are fewer leaves.
std::vector<std::vector<std::size_t>> cut_up(const Outline& outline, std::size_t parts);

}  // namespace firstmove::jobs
