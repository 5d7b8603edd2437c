#include "analysis/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "solver/back_up.h"
#include "solver/core/error.h"

namespace firstmove::analysis {
namespace {

/// By folded position.
using Facts = std::unordered_map<Position, Fact>;

Fact fact_of(const Game& game, const Facts& facts, const Position& position) {
  const Folded image = game.fold(position);
  return unfolded(game, facts.at(image.position), position, image.symmetry);
}

std::vector<Fact> facts_below(const Game& game, const Facts& facts, const Position& position) {
  std::vector<Fact> children;
  for (const Position& child : children_of(game, position)) {
    children.push_back(fact_of(game, facts, child));
  }
  return children;
}

/// A wide position is not asked about if a glance or its children have settled it: an oracle does
/// not look at so many children by itself.
std::vector<Answer> answer_parents(const Game& game, Oracle& oracle,
                                   std::vector<Position> positions, Precision precision,
                                   const Facts& facts) {
  std::vector<Answer> settled;
  std::erase_if(positions, [&](const Position& position) {
    if (!game.wide(position)) return false;
    Fact fact = back_up(game, position, facts_below(game, facts, position));
    if (const auto known = facts.find(position); known != facts.end())
      merge_into(fact, known->second);
    const bool settles = fact.bounds.settles(precision);
    if (settles) settled.push_back({std::move(fact)});
    return settles;
  });
  std::vector<Answer> answers = oracle.answer(positions, precision);
  // An oracle that has been stopped may not look at the children any more.
  for (auto& [fact, nodes, seconds] : answers) {
    if (!fact.bounds.settles(precision))
      merge_into(fact, back_up(game, fact.position, facts_below(game, facts, fact.position)));
  }
  std::ranges::move(settled, std::back_inserter(answers));
  return answers;
}

/// A proof's own move depends on the run that found it.
void choose_first_best(const Game& game, Verdict& verdict, Precision precision) {
  // Only the proof's move is sure to bring the win nearer, or to be known at all.
  if (verdict.results.empty() || game.traits().repeats || game.open_ended(verdict.line.position))
    return;
  const auto first = std::ranges::find_if(verdict.results, [&](const MoveResult& result) {
    return result.winner == verdict.winner &&
           (precision == Precision::value || result.score == verdict.score);
  });
  if (verdict.winner != Winner::unknown && first != verdict.results.end())
    verdict.best = first->move;
}

/// `ask` gives the answers for folded positions.
Census solve_layer(const Game& game, const std::vector<Line>& layer, const auto& ask,
                   Facts& facts) {
  std::vector<Position> positions;
  // As they stand in the table: folding may exchange the sides.
  std::unordered_map<Position, Side> movers;
  for (const Line& line : layer) {
    Position position = game.fold(line.position).position;
    if (movers.emplace(position, game.to_move(line.position)).second) {
      positions.push_back(std::move(position));
    }
  }
  Census census;
  for (Answer& answer : ask(std::move(positions))) {
    const Position position = answer.fact.position;
    if (!game.finished(position)) {
      switch (winner_of(answer.fact.bounds, movers.at(position))) {
        case Winner::first: ++census.first; break;
        case Winner::draw: ++census.draw; break;
        case Winner::second: ++census.second; break;
        case Winner::unknown: ++census.unknown; break;
      }
    }
    facts.insert_or_assign(position, std::move(answer.fact));
  }
  return census;
}

}  // namespace

bool ResultTable::complete() const {
  return std::ranges::all_of(rows,
                             [&](const TableRow& row) { return row.verdict.all_known(precision); });
}

Layers list_positions(const Game& game, const Line& root, int plies, std::size_t most) {
  Layers layers{{root}};
  std::size_t count = 1;
  for (int ply = 1; ply <= plies && !layers.back().empty(); ++ply) {
    std::vector<Line> next;
    std::unordered_set<Position> seen;
    for (const Line& line : layers.back()) {
      const std::vector<Move> moves = game.legal_moves(line.position);
      // The turns of wide positions seldom meet, and listing them up to the limit takes long.
      const bool hopeless =
          game.wide(line.position) && moves.size() * layers.back().size() / 4 > most;
      for (const Move move : moves) {
        Position child = game.play(line.position, move);
        if (!seen.insert(child).second) continue;
        if (++count > most || hopeless) {
          throw InputError(
              fmt::format("a table of {} plies has more than {} positions, which takes more "
                          "--memory; {} plies fit",
                          plies, most, ply - 1));
        }
        next.push_back({std::move(child), game.append(line.moves, move)});
      }
    }
    layers.push_back(std::move(next));
  }
  return layers;
}

ResultTable make_table(const Game& game, Oracle& oracle, const Layers& layers,
                       Precision precision) {
  ResultTable table{.precision = precision};
  Facts facts;
  const int last = static_cast<int>(layers.size()) - 1;
  const Line& root = layers.front().front();
  const Fact glimpse = game.wide(root.position) ? oracle.glance(root) : Fact{root.position};
  const Fact image = folded(game, glimpse);
  facts.emplace(image.position, image);
  for (int ply = last; ply >= 0; --ply) {
    const auto ask = [&](std::vector<Position> positions) {
      if (ply < last) return answer_parents(game, oracle, std::move(positions), precision, facts);
      if (last != 1 || !all_moves_lose(game, glimpse))
        return answer_below(oracle, root.position, std::move(positions), precision);
      std::vector<Answer> answers;
      answers.reserve(positions.size());
      for (const Position& child : positions)
        answers.push_back(
            {{child, across(turn_between(game, root.position, child), glimpse.bounds)}});
      return answers;
    };
    Census census = solve_layer(game, layers[ply], ask, facts);
    census.ply = ply;
    if (census.positions() > 0) table.census.insert(table.census.begin(), census);
  }
  for (int ply = 0; ply < last; ++ply) {
    std::unordered_set<Position> seen;
    for (const Line& line : layers[ply]) {
      const std::vector<Fact> children = facts_below(game, facts, line.position);
      table.rows.push_back(
          {.verdict = make_verdict(game, line, fact_of(game, facts, line.position), children),
           .ply = ply,
           .image = !seen.insert(game.fold(line.position).position).second});
      choose_first_best(game, table.rows.back().verdict, precision);
    }
  }
  return table;
}

}  // namespace firstmove::analysis
