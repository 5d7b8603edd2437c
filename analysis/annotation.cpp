#include "analysis/annotation.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "analysis/lines.h"
#include "analysis/steps.h"
#include "analysis/tally.h"
#include "solver/back_up.h"

namespace firstmove::analysis {
namespace {

/// A loss is -1, a draw 0 and a win 1.
int worth_to(Side side, Winner winner) {
  if (winner == Winner::draw) return 0;
  return winner == winner_for(side) ? 1 : -1;
}

class Annotator {
 public:
  Annotator(const Game& game, Oracle& oracle, const Line& line, Precision precision)
      : game_(game), oracle_(oracle), steps_(steps_of(game, line)), out_{.precision = precision} {
    for (const Line& step : steps_) facts_.push_back(bare_fact(game, step.position));
    out_.remarks.resize(steps_.size() - 1);
    out_.swap_rule =
        game.traits().swap_rule && steps_.size() > 2 && plain_move(steps_[1], steps_[2]) == "swap";
  }

  void trace() {
    for (std::size_t at = steps_.size(); at-- > first();) {
      look_at(at);
      search(at);
      if (!known(at)) return;
      explain(at, Precision::value);
    }
  }

  Annotation run() {
    std::vector<std::size_t> put_off;
    for (std::size_t at = steps_.size(); at-- > first();) {
      look_at(at);
      // A search that may never end must not stand in the way of the positions before it.
      if (!game_.open_ended(steps_[at].position)) search(at);
      if (!known(at) && game_.open_ended(steps_[at].position)) put_off.push_back(at);
      explain(at, Precision::value);
      remark_on(at);
    }
    if (!put_off.empty()) secure_refutation(put_off.front() + 1);
    ask(put_off, Precision::value);
    for (std::size_t at = steps_.size(); at-- > first();) {
      back_up_one(at);
      remark_on(at);
      if (out_.precision == Precision::exact && known(at)) ask({at}, Precision::exact);
      if (!explain(at, out_.precision)) out_.lacks_lines = true;
    }
    for (std::size_t at = 0; at < steps_.size(); ++at) {
      out_.positions.push_back(make_verdict(game_, steps_[at], facts_[at]));
    }
    if (out_.swap_rule) apply_swap_rule();
    find_loss();
    return std::move(out_);
  }

 private:
  /// The second player wins after any first move: by a swap if that move would win, and otherwise
  /// by playing on. So no first move is a mistake, and a swap that wins is the only way to win.
  void apply_swap_rule() {
    for (Verdict& verdict : std::span(out_.positions).first(2)) {
      if (verdict.winner == Winner::second) continue;
      const Score score =
          across(verdict.to_move == Side::second ? Turn::stays : Turn::passes, kSlowestWin);
      verdict = {.line = verdict.line,
                 .to_move = verdict.to_move,
                 .winner = Winner::second,
                 .bounds = {score, score},
                 .scored = verdict.scored};
    }
    out_.remarks[0] = {.settled = true};
    if (winner(2) == Winner::second) out_.remarks[1] = {.only = true, .settled = true};
  }

  [[nodiscard]] Winner winner(std::size_t at) const {
    return winner_of(facts_[at].bounds, game_.to_move(steps_[at].position));
  }
  [[nodiscard]] bool known(std::size_t at) const { return winner(at) != Winner::unknown; }

  /// Under the swap rule, the start needs no search.
  [[nodiscard]] std::size_t first() const { return out_.swap_rule ? 1 : 0; }

  void look_at(std::size_t at) {
    back_up_one(at);
    if (!known(at) && !game_.finished(steps_[at].position))
      merge_into(facts_[at], oracle_.glance(steps_[at]));
  }

  void search(std::size_t at) {
    if (known(at)) return;
    secure_refutation(at + 1);
    const Answer answer =
        std::move(oracle_.answer({&steps_[at].position, 1}, Precision::value).front());
    merge_into(facts_[at], answer.fact);
    costly_news_ = answer.nodes >= game_.work_per_second() / 8;
  }

  /// The next search may take all the time that is left, and this position is then the earliest
  /// that is proven. So its line is played out now, and the oracle keeps what that takes.
  void secure_refutation(std::size_t at) {
    if (at < steps_.size() && costly_news_ && known(at) && winner(at) != Winner::draw)
      std::ignore = line_from(at, Precision::value);
  }

  std::optional<std::vector<Move>> line_from(std::size_t at, Precision precision) {
    if (!game_.finished(steps_[at].position)) find_move(game_, oracle_, facts_[at]);
    return play_out(game_, oracle_, make_verdict(game_, steps_[at], facts_[at]), precision,
                    MoveChoice::any_proven);
  }

  /// Gives a mistake its two lines. Returns false if the oracle has stopped first.
  bool explain(std::size_t at, Precision precision) {
    if (at + 1 == steps_.size() || !known(at) || !known(at + 1)) return true;
    const Side mover = game_.to_move(steps_[at].position);
    if (worth_to(mover, winner(at + 1)) >= worth_to(mover, winner(at))) return true;
    if (explained_.contains({at, precision})) return true;
    std::optional<std::vector<Move>> refutation = line_from(at + 1, precision);
    std::optional<std::vector<Move>> better = line_from(at, precision);
    if (refutation) out_.remarks[at].refutation = *refutation;
    if (better) out_.remarks[at].better_line = *better;
    if (refutation && better) explained_.emplace(at, precision);
    return refutation && better;
  }

  void find_loss() {
    const Winner last = out_.positions.back().winner;
    if (last == Winner::unknown || last == Winner::draw) return;
    std::size_t lost = steps_.size() - 1;
    while (lost > 0 && out_.positions[lost - 1].winner == last) --lost;
    out_.lost_by = lost;
    if (lost == 0 || !out_.remarks[lost - 1].refutation.empty()) return;
    // From here on each of the game's own moves keeps the result. So after a stop, the refutation
    // follows the game as far as a position whose line is known.
    std::vector<Move> played;
    for (std::size_t at = lost;; ++at) {
      if (const auto rest = line_from(at, Precision::value)) {
        played.insert(played.end(), rest->begin(), rest->end());
        if (!rest->empty() || game_.finished(steps_[at].position))
          out_.remarks[lost - 1].refutation = std::move(played);
        return;
      }
      const std::optional<Move> move =
          at + 1 < steps_.size() ? move_between(game_, steps_[at], steps_[at + 1]) : std::nullopt;
      if (!move) return;
      played.push_back(*move);
    }
  }

  void ask(std::vector<std::size_t> wanted, Precision precision) {
    std::erase_if(wanted, [&](std::size_t at) { return facts_[at].bounds.settles(precision); });
    std::vector<Position> positions;
    positions.reserve(wanted.size());
    for (const std::size_t at : wanted) positions.push_back(steps_[at].position);
    for (std::size_t index = 0; const Answer& answer : oracle_.answer(positions, precision)) {
      merge_into(facts_[wanted[index++]], answer.fact);
    }
  }

  /// The move that was played is a lower bound. A swap is no move, and shows nothing.
  void back_up_one(std::size_t at) {
    if (at + 1 == steps_.size() || !known(at + 1)) return;
    const Position& position = steps_[at].position;
    const Fact played =
        across(turn_between(game_, position, steps_[at + 1].position), facts_[at + 1]);
    // A position that is known keeps its own best move, unless this one contradicts it.
    if (played.bounds.lo <= (known(at) ? facts_[at].bounds.hi : facts_[at].bounds.lo)) return;
    if (const auto move = move_between(game_, steps_[at], steps_[at + 1])) {
      merge_into(facts_[at],
                 {.bounds = {.lo = played.bounds.lo}, .move = move, .lo_run = played.lo_run});
    }
  }

  void remark_on(std::size_t at) {
    if (at + 1 == steps_.size() || out_.remarks[at].settled || !known(at)) return;
    Remark& remark = out_.remarks[at];
    const Position& position = steps_[at].position;
    const Side mover = game_.to_move(position);
    const int before = worth_to(mover, winner(at));
    remark.settled = before < 0;
    if (remark.settled || !known(at + 1)) return;
    remark.mistake = worth_to(mover, winner(at + 1)) < before;
    const Question question{position, threshold_to_keep(winner(at))};
    if (is_boundless(game_, position)) {
      remark.settled = true;
      remark.partial = remark.mistake;
      if (const std::optional<Move> proven = facts_[at].move; proven && remark.mistake) {
        remark.better = count(tally_few(game_, question, *proven, {}), true).keeping;
        // The time may have run out since it was proven.
        if (remark.better.empty()) remark.better = {*proven};
      }
      return;
    }
    Tally tally = remark.mistake ? tally_all(game_, question) : tally_likeliest(game_, question);
    tally = count(std::move(tally), remark.mistake);
    check_some_move_keeps(tally);
    remark.settled = tally.unknown.empty() || (!remark.mistake && tally.keeping.size() > 1);
    if (remark.mistake) {
      remark.better = std::move(tally.keeping);
    } else if (has_only_move(game_, tally)) {
      remark.only = move_between(game_, steps_[at], steps_[at + 1]).has_value();
    }
  }

  /// All the moves that keep the result, or enough to tell that there are two.
  Tally count(Tally tally, bool all) {
    Poll poll(game_);
    if (all) poll.add(tally, tally.moves.size());
    do {
      if (tally.keeping.size() < 2) poll.add_some(tally);
    } while (poll.run(oracle_));
    return tally;
  }

  const Game& game_;
  Oracle& oracle_;
  std::vector<Line> steps_;
  std::vector<Fact> facts_;
  Annotation out_;
  std::set<std::pair<std::size_t, Precision>> explained_;
  /// Whether the last search was long, or was made by an earlier call.
  bool costly_news_ = true;
};

}  // namespace

bool Annotation::complete() const {
  return !lacks_lines && std::ranges::all_of(remarks, &Remark::settled) &&
         std::ranges::all_of(positions, [&](const Verdict& at) { return at.known(precision); });
}

Annotation annotate(const Game& game, Oracle& oracle, const Line& line, Precision precision) {
  return Annotator(game, oracle, line, precision).run();
}

void trace_results(const Game& game, Oracle& oracle, const Line& line) {
  Annotator(game, oracle, line, Precision::value).trace();
}

}  // namespace firstmove::analysis
