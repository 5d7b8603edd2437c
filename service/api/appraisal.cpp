#include "service/api/appraisal.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "analysis/steps.h"
#include "analysis/tally.h"
#include "database/lookup.h"
#include "report/formats/format.h"
#include "report/formats/json.h"
#include "service/api/limits.h"

namespace firstmove::service {
namespace {

using analysis::Basis;
using analysis::Verdict;

/// Looking below each move costs the square of their number.
constexpr std::size_t kMostMovesToLookBelow = 64;
constexpr std::size_t kLongestMainLine = 400;

class Appraiser {
 public:
  Appraiser(RequestOracle& oracle, const Line& line, Wanted wanted)
      : oracle_(oracle), game_(oracle.game()), line_(line), wanted_(wanted) {
    if (!wanted.results) return;
    const std::vector<Move> moves = game_.legal_moves(line.position);
    if (moves.size() > kMostResults) {
      throw Refusal(413, fmt::format("this position has more than {} moves to list",
                                     report::grouped(kMostResults)));
    }
    children_.reserve(moves.size());
    for (const Move move : moves) children_.push_back(game_.play(line.position, move));
    below_.resize(moves.size());
  }

  Appraisal run() {
    Verdict verdict = judge(oracle_.view(), true);
    const bool searches = !settled(verdict) && oracle_.may_search();
    if (searches) {
      // Who wins comes first, in case the time runs out.
      search(verdict, Precision::value);
      if (wanted_.precision == Precision::exact) search(verdict, Precision::exact);
    }
    add_bases(verdict);
    const bool whole = !wanted_.main_line || follow(verdict, searches || wanted_.full_line);
    const bool complete = verdict.all_known(wanted_.precision) && (whole || !wanted_.full_line);
    verdict.nodes = oracle_.nodes();
    verdict.seconds = oracle_.seconds();
    return {std::move(verdict), !whole, complete};
  }

 private:
  /// Where positions repeat, a win may be known before a move that brings it nearer.
  [[nodiscard]] bool lacks_move(const Verdict& verdict) const {
    return !verdict.best && game_.traits().repeats && !game_.finished(line_.position);
  }

  /// No search can refute the moves of a boundless position.
  [[nodiscard]] bool settled(const Verdict& verdict) const {
    if (lacks_move(verdict)) return false;
    return verdict.all_known(wanted_.precision) ||
           (verdict.known(wanted_.precision) && analysis::is_boundless(game_, line_.position));
  }

  /// With the `whole` view, it also decides which moves to look below.
  Verdict judge(const storage::FactSource& source, bool whole) {
    Fact fact = database::look_along(game_, source, line_);
    if (!wanted_.results) {
      if (!fact.bounds.settles(wanted_.precision))
        merge_into(fact, database::infer(game_, source, line_.position));
      return analysis::make_verdict(game_, line_, fact);
    }
    // All the moves of a lost position lose.
    const bool foregone = wanted_.precision == Precision::value && fact.bounds.hi < kDraw;
    const bool deep = children_.size() <= kMostMovesToLookBelow && !foregone;
    std::vector<Fact> facts;
    facts.reserve(children_.size());
    for (std::size_t move = 0; move < children_.size(); ++move) {
      Fact& child = facts.emplace_back(database::look_up(game_, source, children_[move]));
      if (whole) below_[move] = deep && !child.bounds.settles(wanted_.precision);
      if (below_[move]) merge_into(child, database::infer(game_, source, child.position));
    }
    return analysis::make_verdict(game_, line_, std::move(fact), facts);
  }

  void search(Verdict& verdict, Precision precision) {
    if (!verdict.known(precision) || lacks_move(verdict)) {
      oracle_.answer({&line_.position, 1}, precision);
      verdict = judge(oracle_.view(), true);
    }
    if (verdict.all_known(precision) || analysis::is_boundless(game_, line_.position)) return;
    std::vector<Position> open;
    for (std::size_t move = 0; const analysis::MoveResult& result : verdict.results) {
      const bool exact = precision == Precision::exact && verdict.scored;
      if (exact ? !result.score : result.winner == Winner::unknown) open.push_back(children_[move]);
      ++move;
    }
    if (!oracle_.begin_search()) return;
    oracle_.answer(open, precision);
    verdict = judge(oracle_.view(), true);
  }

  void add_bases(Verdict& verdict) {
    for (const View::Source& part : oracle_.view().surer_parts())
      credit(verdict, judge(*part.facts, false), part.basis);
    credit(verdict, verdict, oracle_.view().trusting() ? Basis::import : Basis::search);
    verdict.imported =
        verdict.basis == Basis::import ||
        std::ranges::count(verdict.results, Basis::import, &analysis::MoveResult::basis) > 0;
  }

  /// Returns whether the line reaches the end of the game, or in a draw comes round again.
  bool follow(Verdict& verdict, bool searching) {
    // A line that is given with a score must attain it.
    const Precision precision = verdict.score ? Precision::exact : Precision::value;
    const bool repeats = game_.traits().repeats;
    std::unordered_set<Position> seen;
    Line line = line_;
    for (auto best = verdict.best; best && verdict.main_line.size() < kLongestMainLine;) {
      if (repeats && !seen.insert(line.position).second) return verdict.winner == Winner::draw;
      verdict.main_line.push_back(*best);
      line = analysis::after(game_, line, *best);
      Fact fact = database::look_along(game_, oracle_.view(), line);
      if (!fact.bounds.settles(precision)) {
        merge_into(fact, searching ? analysis::ask(game_, oracle_, line.position, precision)
                                   : database::infer(game_, oracle_.view(), line.position));
      }
      if (!fact.bounds.settles(precision)) break;
      best = analysis::make_verdict(game_, {line.position, {}}, fact).best;
    }
    return game_.finished(line.position);
  }

  RequestOracle& oracle_;
  const Game& game_;
  const Line& line_;
  Wanted wanted_;
  std::vector<Position> children_;
  /// For each of those: whether its own children count too.
  std::vector<bool> below_;
};

}  // namespace

Appraisal appraise(RequestOracle& oracle, const Line& line, Wanted wanted) {
  oracle.check_time();
  return Appraiser(oracle, line, wanted).run();
}

void put_fields(std::string& out, const Game& game, const Appraisal& appraisal, Wanted wanted) {
  report::put_json_fields(out, game, appraisal.verdict, wanted.results);
  if (appraisal.partial_line && !appraisal.verdict.main_line.empty())
    out += R"(,"partial_line":true)";
  out += appraisal.complete ? R"(,"complete":true)" : R"(,"complete":false)";
}

}  // namespace firstmove::service
