#include "analysis/known.h"

#include <tuple>
#include <utility>

#include "solver/core/error.h"

namespace firstmove::analysis {
namespace {

/// Looking below each move costs the square of their number.
constexpr std::size_t kMostMovesToLookBelow = 64;

/// Gives this basis to each winner that has none yet, and that is known from that `source` alone.
void credit(Verdict& verdict, const Verdict& source, Basis basis) {
  const auto mark = [&](auto& result, Winner winner) {
    if (result.basis == Basis::untold && winner != Winner::unknown && winner == result.winner)
      result.basis = basis;
  };
  mark(verdict, source.winner);
  for (std::size_t move = 0; move < verdict.results.size(); ++move)
    mark(verdict.results[move], source.results.at(move).winner);
}

class Judge {
 public:
  Judge(const Game& game, const Knowledge& knowledge, const Line& line, LookUp look_up)
      : game_(game), knowledge_(knowledge), line_(line), look_up_(look_up) {
    if (look_up.results) children_ = children_of(game, line.position);
    below_.resize(children_.size(), true);
  }

  Verdict by(Basis basis) {
    Fact fact = knowledge_.look_along(line_, basis);
    // Where positions repeat, only `infer` tells a move that brings a win nearer.
    const bool needs_children = !look_up_.results || game_.traits().repeats;
    if (needs_children && (!fact.bounds.settles(look_up_.precision) || lacks_move(fact)))
      merge_into(fact, knowledge_.infer(line_.position, basis));
    if (!look_up_.results) return make_verdict(game_, line_, fact);

    const bool all_lose = all_moves_lose(game_, fact);
    const bool foregone = look_up_.precision == Precision::value && fact.bounds.hi < kDraw;
    const bool deep = !foregone && (!look_up_.quick || children_.size() <= kMostMovesToLookBelow);
    std::vector<Fact> facts;
    facts.reserve(children_.size());
    for (std::size_t move = 0; move < children_.size(); ++move) {
      const Position& position = children_[move];
      Fact& child =
          facts.emplace_back(all_lose ? Fact{position} : knowledge_.look_up(position, basis));
      const bool open = deep && !all_lose && !child.bounds.settles(look_up_.precision);
      if (basis == Basis::search && look_up_.quick) below_[move] = open;
      if (open && below_[move]) merge_into(child, knowledge_.infer(position, basis));
    }
    return make_verdict(game_, line_, std::move(fact), facts);
  }

  /// Fewer sources know no more of these moves. Only a draw can rest on a move whose result is
  /// unknown.
  void pass_over_unknown_moves(const Verdict& verdict) {
    if (verdict.winner == Winner::draw) return;
    for (std::size_t move = 0; move < below_.size(); ++move)
      below_[move] = below_[move] && verdict.results[move].winner != Winner::unknown;
  }

 private:
  [[nodiscard]] bool lacks_move(const Fact& fact) const {
    return !fact.move && fact.bounds.lo > game_.limits(line_.position).lo;
  }

  const Game& game_;
  const Knowledge& knowledge_;
  const Line& line_;
  LookUp look_up_;
  std::vector<Position> children_;
  /// For each of those: whether its own children may count too.
  std::vector<bool> below_;
};

}  // namespace

Known known_verdict(const Game& game, const Knowledge& knowledge, const Line& line,
                    LookUp look_up) {
  Judge judge(game, knowledge, line, look_up);
  Known known{judge.by(Basis::search)};
  Verdict& verdict = known.verdict;
  std::optional<Verdict> proven;
  const std::vector<Basis> bases = knowledge.bases();
  if (bases.back() == Basis::import) {
    try {
      Verdict trusting = judge.by(Basis::import);
      const auto content = [](const Verdict& each) {
        return std::tuple(each.bounds, each.best.has_value(), each.results);
      };
      trusting.imported = content(trusting) != content(verdict);
      if (trusting.imported) proven = std::exchange(verdict, std::move(trusting));
    } catch (const Contradiction&) {
      known.imports_disagree = true;
    }
  }
  judge.pass_over_unknown_moves(verdict);
  for (const Basis basis : bases) {
    if (basis < Basis::search) credit(verdict, judge.by(basis), basis);
  }
  credit(verdict, proven ? *proven : verdict, Basis::search);
  credit(verdict, verdict, Basis::import);
  return known;
}

}  // namespace firstmove::analysis
