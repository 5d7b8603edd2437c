#include "service/api/appraisal.h"

#include <array>
#include <unordered_set>

#include "analysis/known.h"
#include "analysis/steps.h"
#include "analysis/tally.h"
#include "database/lookup.h"
#include "report/formats/json.h"
#include "service/api/limits.h"

namespace firstmove::service {
namespace {

using analysis::Verdict;

constexpr std::size_t kLongestMainLine = 400;

class Appraiser {
 public:
  Appraiser(RequestOracle& oracle, const Line& line, Wanted wanted)
      : oracle_(oracle), game_(oracle.game()), line_(line), wanted_(wanted) {
    check_size(wanted.results ? game_.legal_moves(line.position).size() : 0, kMostResults,
               "this position has more than {} moves to list");
    if (oracle.database().trusting())
      oracle.database().check_imports_along(analysis::steps_of(game_, line));
  }

  Appraisal run() {
    if (wanted_.forecast) oracle_.train_for_forecasts();
    Verdict verdict = judge();
    const bool searches = !settled(verdict) && oracle_.may_search();
    if (searches) {
      // Who wins comes first, in case the time runs out.
      search(verdict, Precision::value);
      if (wanted_.precision == Precision::exact) search(verdict, Precision::exact);
    }
    const bool whole = !wanted_.main_line || follow(verdict, searches || wanted_.full_line);
    const bool complete = verdict.all_known(wanted_.precision) && (whole || !wanted_.full_line);
    if (wanted_.forecast && !verdict.all_known(Precision::value))
      oracle_.add_forecasts(std::array{&verdict});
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

  [[nodiscard]] Verdict judge() const {
    const analysis::LookUp look_up{wanted_.precision, wanted_.results, true};
    return analysis::known_verdict(game_, oracle_.database(), line_, look_up).verdict;
  }

  void search(Verdict& verdict, Precision precision) {
    if (!verdict.known(precision) || lacks_move(verdict)) {
      oracle_.answer({&line_.position, 1}, precision);
      verdict = judge();
    }
    if (verdict.all_known(precision) || analysis::is_boundless(game_, line_.position)) return;
    std::vector<Position> open;
    for (const analysis::MoveResult& result : verdict.results) {
      const bool exact = precision == Precision::exact && verdict.scored;
      if (exact ? !result.score : result.winner == Winner::unknown)
        open.push_back(game_.play(line_.position, result.move));
    }
    if (!oracle_.begin_search()) return;
    oracle_.answer(open, precision);
    verdict = judge();
  }

  /// Returns whether the line reaches the end of the game, or in a draw comes round again.
  bool follow(Verdict& verdict, bool searching) {
    // A line that is given with a score must attain it.
    const Precision precision = verdict.score ? Precision::exact : Precision::value;
    const bool repeats = game_.traits().repeats;
    std::unordered_set<Position> seen;
    Line line = line_;
    for (Verdict now{.line = line_, .best = verdict.best, .bounds = verdict.bounds};
         now.best && verdict.main_line.size() < kLongestMainLine;) {
      if (repeats && !seen.insert(line.position).second) return verdict.winner == Winner::draw;
      verdict.main_line.push_back(*now.best);
      line = analysis::after(game_, line, *now.best);
      Fact fact = database::look_along(game_, oracle_.database(), line);
      if (!verdict.imported && oracle_.database().trusting())
        verdict.imported = oracle_.database().look_along(line, Basis::search).bounds != fact.bounds;
      if (!fact.bounds.settles(precision)) {
        merge_into(fact, searching ? analysis::ask(game_, oracle_, line.position, precision)
                                   : database::infer(game_, oracle_.database(), line.position));
      }
      analysis::check_best_move(game_, now, fact, precision);
      if (!fact.bounds.settles(precision)) break;
      now = analysis::make_verdict(game_, {line.position, {}}, fact);
    }
    return game_.finished(line.position);
  }

  RequestOracle& oracle_;
  const Game& game_;
  const Line& line_;
  Wanted wanted_;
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
