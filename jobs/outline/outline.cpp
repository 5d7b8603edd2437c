#include "jobs/outline/outline.h"

#include <algorithm>
#include <numeric>

namespace firstmove::jobs {

std::vector<std::size_t> Outline::leaves() const {
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    if (nodes[at].state == State::open) open.push_back(at);
  }
  return open;
}

std::string moves_to(const Game& game, const Outline& outline, std::size_t node,
                     const RootMoves& root_moves) {
  const Outline::Node& last = outline.nodes[node];
  if (last.parent == node) return root_moves(last.question.position);
  return game.append(moves_to(game, outline, last.parent, root_moves), last.move);
}

storage::Outline describe(const Game& game, const Outline& outline, const RootMoves& root_moves,
                          std::size_t most) {
  const std::vector<Outline::Node>& nodes = outline.nodes;
  storage::Outline described{
      .bet = outline.bet == Winner::unknown ? "" : std::string(name_of(outline.bet)),
      .leaves = outline.leaves().size() + outline.leaves_proven,
      .leaves_proven = outline.leaves_proven,
      .failed_bets = outline.failed_bets};
  double spent = 1;
  std::vector<std::size_t> children(nodes.size());
  std::size_t listed = 0;
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    const bool is_root = nodes[at].parent == at;
    spent += is_root ? static_cast<double>(nodes[at].spent) : 0;
    ++(is_root ? listed : children[nodes[at].parent]);
  }

  // The largest nodes have all their children listed, for as long as there is room.
  std::vector<std::size_t> by_size(nodes.size());
  std::iota(by_size.begin(), by_size.end(), 0);
  std::ranges::stable_sort(by_size, std::greater{}, [&](std::size_t at) {
    return nodes[at].share + (static_cast<double>(nodes[at].spent) / spent);
  });
  std::vector<bool> opened(nodes.size());
  for (const std::size_t at : by_size) {
    listed += children[at];
    if (listed > most) break;
    opened[at] = true;
  }

  std::vector<std::optional<std::uint32_t>> places(nodes.size());
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    const Outline::Node& node = nodes[at];
    const bool is_root = node.parent == at;
    if (is_root ? described.parts.size() >= most : !places[node.parent] || !opened[node.parent])
      continue;
    places[at] = static_cast<std::uint32_t>(described.parts.size());
    const bool cut = node.state == Outline::State::split && !opened[at];
    described.parts.push_back({places[node.parent].value_or(0),
                               moves_to(game, outline, at, root_moves),
                               cut ? Outline::State::open : node.state, node.bet, node.searching,
                               static_cast<float>(node.share), node.spent});
  }
  return described;
}

std::vector<std::vector<std::size_t>> cut_up(const Outline& outline, std::size_t parts) {
  const std::vector<std::size_t> leaves = outline.leaves();
  std::vector<std::vector<std::size_t>> runs;
  // What is left for the runs that have not been begun, and the room in the last one.
  double left = 1;
  double room = 0;
  for (std::size_t at = 0; at < leaves.size(); ++at) {
    const double share = outline.nodes[leaves[at]].share;
    const std::size_t to_begin = parts - runs.size();
    if (to_begin > 0 && (runs.empty() || share / 2 > room || leaves.size() - at <= to_begin)) {
      runs.emplace_back();
      room = left / static_cast<double>(to_begin);
    }
    runs.back().push_back(leaves[at]);
    left -= share;
    room -= share;
  }
  return runs;
}

}  // namespace firstmove::jobs
