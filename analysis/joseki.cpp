#include "analysis/joseki.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <unordered_map>
#include <utility>

#include "analysis/joseki_guesses.h"
#include "analysis/joseki_names.h"
#include "analysis/steps.h"
#include "analysis/tally.h"
#include "solver/core/error.h"

namespace firstmove::analysis {
namespace {

/// The numbers of some nodes of one ply.
using Layer = std::vector<std::size_t>;

class Grower {
 public:
  Grower(const Game& game, Oracle& oracle, const JosekiOptions& options, Joseki& tree)
      : game_(game),
        oracle_(oracle),
        options_(options),
        repertoire_(game, options.lines),
        tree_(tree),
        nodes_(tree.nodes) {}

  void grow() {
    for (std::size_t first = 0; first < nodes_.size();) {
      Layer layer(nodes_.size() - first);
      std::iota(layer.begin(), layer.end(), std::exchange(first, nodes_.size()));
      merge(layer);
      settle_winners(layer);
      std::erase_if(layer, [&](std::size_t at) {
        return nodes_[at].unfinished || game_.finished(nodes_[at].line.position);
      });
      find_winning_moves(layer);
      std::erase_if(layer, [&](std::size_t at) {
        return nodes_[at].same_as || nodes_[at].ply == options_.plies;
      });
      add_children(layer);
    }
  }

 private:
  [[nodiscard]] bool is_own(const JosekiNode& node) const {
    return game_.to_move(node.line.position) == tree_.side;
  }

  /// Of equal positions the first is followed, unless a listed line spells out another.
  void merge(Layer layer) {
    std::ranges::stable_partition(
        layer, [&](std::size_t at) { return repertoire_.spells(nodes_[at].line); });
    for (const std::size_t at : layer) {
      JosekiNode& node = nodes_[at];
      if (game_.finished(node.line.position)) continue;
      const auto [seen, is_new] = followed_.emplace(game_.fold(node.line.position).position, at);
      if (is_new) continue;
      node.same_as = seen->second;
      node.image = nodes_[seen->second].line.position != node.line.position;
    }
  }

  /// A node has its parent's winner, except after a defence that may give away a draw.
  void settle_winners(const Layer& layer) {
    Layer open;
    std::vector<Question> questions;
    for (const std::size_t at : layer) {
      if (nodes_[at].winner != Winner::unknown) continue;
      open.push_back(at);
      const Position& position = nodes_[at].line.position;
      questions.push_back({position, is_own(nodes_[at]) ? kSlowestWin : kDraw});
    }
    for (std::size_t index = 0; const Answer& answer : oracle_.decide(questions)) {
      JosekiNode& node = nodes_[open[index++]];
      const Interval own = across(is_own(node) ? Turn::stays : Turn::passes, answer.fact.bounds);
      if (node.ply > 0 && own.hi < kDraw)
        throw Contradiction("a position is proven drawn, but a reply wins");
      node.winner = winner_of(intersect(own, {.lo = kDraw}), tree_.side);
      node.unfinished = node.winner == Winner::unknown;
    }
  }

  Tally start_tally(JosekiNode& node) {
    Question question{node.line.position, threshold_to_keep(node.winner)};
    if (!is_boundless(game_, question.position)) return tally_all(game_, std::move(question));
    node.partial = true;
    const Fact fact = follow_or_solve(oracle_, node.line);
    node.unfinished = fact.bounds.lo < question.threshold || !fact.move;
    if (!fact.move || node.unfinished) return {std::move(question), {}};
    return tally_few(game_, std::move(question), *fact.move,
                     repertoire_.moves_from(node.line.position));
  }

  void find_winning_moves(Layer layer) {
    std::erase_if(layer, [&](std::size_t at) { return !is_own(nodes_[at]); });
    std::vector<Tally> tallies;
    for (const std::size_t at : layer) {
      tallies.push_back(start_tally(nodes_[at]));
      listed_ += tallies.back().moves.size() / kListedPerNode;
      check_room(options_, nodes_.size() + listed_, nodes_[at].ply);
    }
    Poll poll(game_);
    for (Tally& tally : tallies) poll.add(tally, tally.moves.size());
    poll.run(oracle_);
    for (std::size_t index = 0; const Tally& tally : tallies) {
      JosekiNode& node = nodes_[layer[index++]];
      node.winning = tally.keeping;
      if (node.partial) continue;
      check_some_move_keeps(tally);
      node.unfinished = !tally.unknown.empty();
      node.forced = has_only_move(game_, tally);
      if (!node.unfinished && !node.same_as) note_refuted(node);
    }
  }

  void note_refuted(const JosekiNode& node) {
    for (const Move move : repertoire_.moves_from(node.line.position)) {
      if (std::ranges::count(node.winning, game_.as_listed(node.line.position, move)) == 0) {
        tree_.refuted.push_back(after(game_, node.line, move));
      }
    }
  }

  void add_children(const Layer& layer) {
    const bool one = options_.defences == Defences::best || options_.defences == Defences::longest;
    std::vector<Stand> stands;
    for (const std::size_t at : layer) {
      const JosekiNode& node = nodes_[at];
      if (one && !is_own(node)) stands.push_back({node.line.position, node.winner});
    }
    const auto chosen = choose_defences(game_, oracle_, stands, options_.defences);
    for (std::size_t stand = 0; const std::size_t at : layer) {
      // Each child moves the nodes.
      const JosekiNode node = nodes_[at];
      if (is_own(node)) {
        for (const Move move : node.winning) add_child(at, move, node.winner);
      } else if (!one) {
        const Winner winner = node.winner == Winner::draw ? Winner::unknown : node.winner;
        for (const Move move : defences_from(node)) add_child(at, move, winner);
      } else if (const std::optional<Move> move = chosen[stand++]) {
        add_child(at, *move, node.winner);
      } else {
        nodes_[at].unfinished = true;
      }
    }
  }

  [[nodiscard]] std::vector<Move> defences_from(const JosekiNode& node) const {
    return options_.defences == Defences::all ? game_.legal_moves(node.line.position)
                                              : repertoire_.moves_from(node.line.position);
  }

  void add_child(std::size_t parent, Move move, Winner winner) {
    const int ply = nodes_[parent].ply + 1;
    check_room(options_, nodes_.size() + listed_, ply);
    nodes_[parent].children.push_back(nodes_.size());
    nodes_.push_back({after(game_, nodes_[parent].line, move), parent, move, ply, winner});
  }

  /// So many moves of a tally take the room of one node.
  static constexpr std::size_t kListedPerNode = 2;

  const Game& game_;
  Oracle& oracle_;
  const JosekiOptions& options_;
  Repertoire repertoire_;
  Joseki& tree_;
  std::vector<JosekiNode>& nodes_;
  /// By folded position.
  std::unordered_map<Position, std::size_t> followed_;
  std::size_t listed_ = 0;
};

/// Numbers the lines in the order in which the chart shows them.
void number_from(Joseki& tree, std::size_t at, int& lines) {
  JosekiNode& node = tree.nodes[at];
  node.first_line = lines + 1;
  if (node.children.empty()) ++lines;
  for (const std::size_t child : node.children) number_from(tree, child, lines);
  node.last_line = lines;
}

/// The lines must have their numbers.
ForcedLine most_forced_line(const Game& game, const Joseki& tree) {
  // From each node on: the only-moves, and the other winning moves counted against it.
  std::vector<std::pair<int, int>> force(tree.nodes.size());
  const auto followed = [&](std::size_t at) { return tree.nodes[at].same_as.value_or(at); };
  const auto through = [&](std::size_t child) {
    const JosekiNode& parent = tree.nodes[tree.nodes[child].parent];
    const auto [only, choices] = force[followed(child)];
    const auto winning = static_cast<int>(parent.winning.size());
    return std::pair(only + (parent.forced ? 1 : 0), choices - std::max(winning - 1, 0));
  };
  for (std::size_t at = tree.nodes.size(); at-- > 0;) {
    const auto& children = tree.nodes[at].children;
    if (!children.empty()) force[at] = through(std::ranges::max(children, {}, through));
  }

  ForcedLine line{.steps = {tree.root().line}};
  const JosekiNode* node = &tree.root();
  // Where positions repeat, a transposition may lead back to an earlier node of the line.
  std::set<const JosekiNode*> seen;
  while (!node->children.empty() && seen.insert(node).second) {
    const std::size_t child = std::ranges::max(node->children, {}, through);
    const Line& here = line.steps.back();
    const Move move = game.fold(tree.nodes[child].move, game.fold(node->line.position).symmetry);
    line.steps.push_back(after(game, here, game.unfold(move, game.fold(here.position).symmetry)));
    line.forced.push_back(node->forced);
    node = &tree.nodes[followed(child)];
  }
  line.line = node->first_line;
  return line;
}

}  // namespace

bool Joseki::complete() const { return std::ranges::none_of(nodes, &JosekiNode::unfinished); }

bool Joseki::partial() const { return std::ranges::any_of(nodes, &JosekiNode::partial); }

void check_room(const JosekiOptions& options, std::size_t size, int ply) {
  if (size < options.room) return;
  throw InputError(
      fmt::format("at ply {} this tree outgrows its room of {} moves; give fewer --plies or "
                  "more --memory",
                  ply, fmt::group_digits(options.room)));
}

Joseki make_joseki(const Game& game, Oracle& oracle, const Line& root,
                   const JosekiOptions& options) {
  const Side mover = game.to_move(root.position);
  const Winner winner = winner_of(follow_or_solve(oracle, root).bounds, mover);
  Joseki tree{.side = options.side.value_or(mover), .defences = options.defences};
  if (winner == Winner::first) tree.side = Side::first;
  if (winner == Winner::second) tree.side = Side::second;
  const std::vector<Line> steps = steps_of(game, root);
  tree.turn = static_cast<int>(steps.size()) - 1;
  // A line may end in the middle of a turn.
  if (tree.turn > 0 && game.to_move(steps[tree.turn - 1].position) == mover) --tree.turn;
  tree.turn += first_turn(game, steps.front());

  tree.nodes.push_back({.line = root, .winner = winner, .unfinished = winner == Winner::unknown});
  if (winner != Winner::unknown) Grower(game, oracle, options, tree).grow();
  if (winner == Winner::unknown && options.forecast) grow_by_forecasts(game, oracle, options, tree);
  int lines = 0;
  number_from(tree, 0, lines);
  name_lines(game, options, tree);
  tree.forced = most_forced_line(game, tree);
  return tree;
}

}  // namespace firstmove::analysis
