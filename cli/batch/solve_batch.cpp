#include "cli/batch/solve_batch.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <memory>
#include <utility>

#include "cli/batch/pipeline.h"
#include "cli/inputs/batch_input.h"

namespace firstmove::cli {
namespace {

using std::chrono::milliseconds;

/// The workers search one game at a time. So in a file of records of several sizes, the games take
/// turns, and the rows of the other games wait.
class BatchSolver {
 public:
  BatchSolver(SearchCommand& command, jobs::WorkerPool& pool)
      : command_(command),
        pool_(pool),
        output_(command.open_output()),
        game_(make_game(command.position.game)),
        input_(*game_, command.position, command.files.get()),
        answers_(output_, {.game = game_->name(),
                           .results = command.answer.all_moves,
                           .trusting = command.store.trust_imports,
                           .forecasts = command.guide.forecast}) {}

  ExitCode run() {
    for (const Game* game = game_.get();; game = waiting_.front().game) {
      command_.turn_to(*game);
      Solving solving(*game, command_, pool_);
      const bool stopped = solving.search([&](jobs::Session& session) {
        take_turn(*game, solving, session);
        return session.stopped();
      });
      if (!stopped && !waiting_.empty()) {
        solving.finish();
        continue;
      }
      const bool all_read = input_.ended();
      if (stopped) put_untried_rows();
      solving.count(answers_.answered(), input_.ended() ? answers_.rows() : 0);
      solving.finish();
      const ExitCode code = answers_.finish(input_.first_cells());
      if (!stopped || (all_read && !answers_.any_unknown())) return code;
      solving.explain_stop();
      return code == ExitCode::done || code == ExitCode::unknown ? ExitCode::unknown
                                                                 : ExitCode::bad_input;
    }
  }

 private:
  static constexpr std::size_t kMostWaiting = std::size_t{1} << 16U;

  /// Ends when the game has no row left, or has had its time while the rows of others wait.
  void take_turn(const Game& game, Solving& solving, jobs::Session& session) {
    // Counting the rows takes a second pass, and no progress is shown before this.
    constexpr double kSecondsBeforeTotal = 0.3;
    std::deque<OpenRow> own = take_waiting_rows(game);
    Pipeline pipeline(game, command_, solving, session, answers_,
                      [&](OpenRow open) { waiting_.push_back(std::move(open)); });
    bool ending = false;
    solving.count(answers_.answered(), 0);
    while (!ending || !pipeline.empty()) {
      const bool starved = ending || !feed(pipeline, own);
      pipeline.work();
      pipeline.publish(starved && !pipeline.trying());
      solving.count(answers_.answered(),
                    solving.seconds() < kSecondsBeforeTotal ? 0 : input_.total().value_or(0));
      if (ending) continue;
      const bool idle = starved && pipeline.empty() && (input_.ended() || !waiting_.empty());
      // A time limit ends every turn by itself.
      const bool overdue =
          !waiting_.empty() && !command_.search.time_limit && solving.seconds() > turn_seconds_;
      if (overdue) {
        pipeline.give_way();
        turn_seconds_ *= 2;
      }
      ending = idle || overdue || session.stopped();
    }
    pipeline.close();
    pipeline.publish(true);
    std::ranges::move(own, std::back_inserter(waiting_));
  }

  std::deque<OpenRow> take_waiting_rows(const Game& game) {
    std::deque<OpenRow> own;
    for (OpenRow& open : std::exchange(waiting_, {}))
      (open.game == &game ? own : waiting_).push_back(std::move(open));
    return own;
  }

  /// Returns false if it has run out of rows for now.
  bool feed(Pipeline& pipeline, std::deque<OpenRow>& own) {
    constexpr milliseconds kPatience{10};
    // Rows that the store answers never fill the workers' queue, and should stay in the cache.
    constexpr int kMostAtOnce = 4096;
    for (int count = 0; count < kMostAtOnce; ++count) {
      if (pipeline.full()) return count > 0 || pipeline.trying();
      if (!own.empty()) {
        pipeline.push(std::move(own.front()));
        own.pop_front();
        continue;
      }
      if (input_.ended() || waiting_.size() >= kMostWaiting) return false;
      auto row = input_.next(pipeline.empty() ? kPatience : milliseconds{});
      if (!row) return false;
      pipeline.push({&input_.game_of(*row), *std::move(row)});
    }
    return true;
  }

  /// After a stop. A pipe is read no further, as it may never end.
  void put_untried_rows() {
    for (const OpenRow& open : waiting_) put_untried(open);
    while (input_.is_file() && !input_.ended()) {
      if (auto row = input_.next(milliseconds{}))
        put_untried({&input_.game_of(*row), *std::move(row)});
      answers_.flush_if_large();
    }
  }

  void put_untried(const OpenRow& open) {
    const input::PositionRow& row = open.row;
    if (row.error) {
      answers_.put_error(*open.game, row);
      return;
    }
    const analysis::Verdict verdict{.line = row.line,
                                    .to_move = open.game->to_move(row.line.position),
                                    .imported = command_.store.trust_imports,
                                    .nodes = open.nodes,
                                    .seconds = open.seconds,
                                    .work = open.nodes};
    answers_.put_verdict(*open.game, row, verdict,
                         report::status_of(*open.game, verdict, false, open.nodes > 0), open.place);
  }

  SearchCommand& command_;
  jobs::WorkerPool& pool_;
  const Output output_;
  std::unique_ptr<const Game> game_;
  BatchInput input_;
  BatchOutput answers_;
  /// Each has its place in the output.
  std::deque<OpenRow> waiting_;
  double turn_seconds_ = 2;
};

}  // namespace

ExitCode solve_batch(SearchCommand& command, jobs::WorkerPool& pool) {
  return BatchSolver(command, pool).run();
}

}  // namespace firstmove::cli
