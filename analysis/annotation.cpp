#include "analysis/annotation.h"

#include <algorithm>
#include <utility>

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

  Annotation run() {
    std::vector<std::size_t> put_off;
    // Under the swap rule, the start needs no search.
    const std::size_t first = out_.swap_rule ? 1 : 0;
    for (std::size_t at = steps_.size(); at-- > first;) {
      back_up_one(at);
      // A search that may never end must not stand in the way of the positions before it.
      if (game_.open_ended(steps_[at].position)) {
        if (!known(at)) merge_into(facts_[at], oracle_.glance(steps_[at]));
        if (!known(at)) put_off.push_back(at);
      } else {
        ask({at}, Precision::value);
      }
      remark_on(at);
    }
    ask(put_off, Precision::value);
    for (std::size_t at = steps_.size(); at-- > first;) {
      back_up_one(at);
      remark_on(at);
      if (out_.precision == Precision::exact && known(at)) ask({at}, Precision::exact);
    }
    for (std::size_t at = 0; at < steps_.size(); ++at) {
      out_.positions.push_back(make_verdict(game_, steps_[at], facts_[at]));
    }
    if (out_.swap_rule) apply_swap_rule();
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
};

}  // namespace

bool Annotation::complete() const {
  return std::ranges::all_of(remarks, &Remark::settled) &&
         std::ranges::all_of(positions, [&](const Verdict& at) { return at.known(precision); });
}

Annotation annotate(const Game& game, Oracle& oracle, const Line& line, Precision precision) {
  return Annotator(game, oracle, line, precision).run();
}

}  // namespace firstmove::analysis
