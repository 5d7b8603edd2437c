#include <array>
#include <deque>

#include "cli/commands/commands.h"
#include "cli/frame/batch_output.h"
#include "cli/frame/solving.h"
#include "jobs/proof/stream.h"
#include "report/views/verdict_output.h"

namespace firstmove::cli {
namespace {

using std::chrono::milliseconds;

/// The lines whose positions are in a stream. With --all-moves a line's children go in, and the
/// line's own result follows from theirs.
class Pipeline {
 public:
  Pipeline(const Game& game, const SearchCommand& command, Solving& solving,
           const jobs::Session& session, jobs::Stream& stream)
      : game_(game), command_(command), solving_(solving), session_(session), stream_(stream) {}

  [[nodiscard]] bool empty() const { return lines_.empty(); }
  [[nodiscard]] bool full() const { return stream_.full() || lines_.size() >= kMostLines; }

  void push(input::PositionRow item) {
    std::size_t count = 0;
    if (!item.error) {
      for (Position& each : positions_to_ask(game_, item.line.position, command_.answer.all_moves))
        stream_.push(std::move(each), count++ > 0);
    }
    lines_.push_back({std::move(item), count});
  }

  [[nodiscard]] bool has_answer() const {
    return !lines_.empty() && lines_.front().positions <= stream_.ready();
  }

  void write_answer(BatchOutput& output) {
    auto& [item, positions] = lines_.front();
    if (item.error) {
      output.put_error(item);
    } else {
      const analysis::Verdict verdict = judge(std::move(item.line), positions);
      output.put_verdict(item.number, verdict, verdict.all_known(command_.answer.precision));
    }
    lines_.pop_front();
  }

 private:
  static constexpr std::size_t kMostLines = std::size_t{1} << 16U;

  struct Pending {
    input::PositionRow item;
    std::size_t positions;
  };

  analysis::Verdict judge(Line line, std::size_t count) {
    std::vector<Fact> facts;
    Work nodes = 0;
    double seconds = 0;
    while (facts.size() < count) {
      Answer answer = stream_.pop();
      nodes += answer.nodes;
      seconds += answer.seconds;
      facts.push_back(std::move(answer.fact));
    }
    analysis::Verdict verdict =
        verdict_from(game_, session_, std::move(line), facts, command_.answer.all_moves);
    verdict.nodes = nodes;
    verdict.seconds = seconds;
    verdict.imported = command_.store.trust_imports;
    solving_.credit_books(verdict);
    solving_.add_forecasts(std::array{&verdict});
    return verdict;
  }

  const Game& game_;
  const SearchCommand& command_;
  Solving& solving_;
  const jobs::Session& session_;
  jobs::Stream& stream_;
  std::deque<Pending> lines_;
};

void answer_all(const Game& game, const SearchCommand& command, BatchInput& input,
                BatchOutput& answers, Solving& solving, jobs::Session& session) {
  constexpr milliseconds kPatience{10};
  // Counting the rows takes a second pass, and no progress is shown before this.
  constexpr double kSecondsBeforeTotal = 0.3;
  jobs::StreamOptions stream_options{.precision = command.answer.precision,
                                     .keep_all = command.store.db.has_value()};
  if (command.search.time_limit)
    stream_options.time_limit = jobs::duration_of(*command.search.time_limit);
  jobs::Stream stream(session, stream_options);
  Pipeline pipeline(game, command, solving, session, stream);

  const auto reading = [&] { return !input.ended() && !session.stopped(); };
  solving.count(0, 0);
  while (reading() || !pipeline.empty()) {
    while (reading() && !pipeline.full()) {
      auto item = input.next(pipeline.empty() ? kPatience : milliseconds{});
      if (!item) break;
      pipeline.push(*std::move(item));
    }
    stream.work(pipeline.empty() || pipeline.has_answer() ? milliseconds{} : kPatience);
    if (answers.to_terminal() && pipeline.has_answer()) solving.display().clear();
    while (pipeline.has_answer()) pipeline.write_answer(answers);
    answers.flush();
    solving.count(answers.answered(),
                  solving.seconds() < kSecondsBeforeTotal ? 0 : input.total().value_or(0));
  }
  stream.close();
  if (input.ended()) solving.count(answers.answered(), answers.rows());
}

ExitCode solve_batch(const Game& game, const SearchCommand& command, jobs::WorkerPool& pool) {
  const Output output = command.open_output();
  BatchInput input(game, command.position, command.files.get());
  Solving solving(game, command, pool);
  BatchOutput answers(game, output, command.answer.all_moves, false, command.store.trust_imports,
                      command.guide.forecast);
  const bool stopped = solving.search([&](jobs::Session& session) {
    answer_all(game, command, input, answers, solving, session);
    return session.stopped();
  });

  solving.finish();
  const ExitCode code = answers.finish();
  if (!stopped || (input.ended() && !answers.any_unknown())) return code;
  solving.explain_stop();
  return code == ExitCode::done || code == ExitCode::unknown ? ExitCode::unknown
                                                             : ExitCode::bad_input;
}

struct Solve final : SearchCommand {
  Solve() : SearchCommand("solve", "Who wins, and by which move", kFormatsWithPictures) {
    position.add(options);
    answer.add_exact(options);
    answer.add_all_moves(options);
    position.add_batch(options);
    answer.add_main_line(options).excludes = {"--batch"};
    add_search();
    guide.add_forecast(options);
    search.add_estimate(options);
  }

  [[nodiscard]] Pictures pictures() const override {
    return answer.all_moves && !position.batch ? Pictures::allowed : Pictures::refused;
  }

  [[nodiscard]] NamedInput own_input() const override {
    return position.batch ? NamedInput({"batch", *position.batch}) : std::nullopt;
  }

  [[nodiscard]] Workload workload(const Game& game, StopToken asker) const override {
    std::vector<Position> positions;
    const auto add = [&](const Position& each) {
      std::ranges::move(positions_to_ask(game, each, answer.all_moves), back_inserter(positions));
    };
    if (position.batch) {
      for (BatchInput input(game, position, files.get()); !input.ended() && !asker.requested();) {
        const std::optional<input::PositionRow> item = input.next(jobs::kPatience);
        if (item && !item->error) add(item->line.position);
      }
    } else {
      add(root_in(game).position);
    }
    return positions;
  }

  ExitCode work(jobs::WorkerPool& pool) override {
    const auto game = make_game(position.game);
    if (position.batch) return solve_batch(*game, *this, pool);
    const Line line = root_in(*game);
    const Output output = open_output();

    Solving solving(*game, *this, pool);
    analysis::Verdict verdict = solving.search_from(line, answer.all_moves, [&](Oracle& oracle) {
      analysis::Verdict found =
          answer.all_moves
              ? analysis::judge_all_moves(*game, oracle, line, answer.precision)
              : analysis::make_verdict(
                    *game, line, analysis::ask(*game, oracle, line.position, answer.precision));
      if (wants_main_line(*game, answer, output))
        analysis::add_main_line(*game, oracle, found, answer.precision);
      return found;
    });
    solving.stamp(verdict);
    verdict.training = solving.progress().training;
    solving.add_forecasts(std::array{&verdict});
    return solving.conclude(output, verdict.all_known(answer.precision), [&](report::Style style) {
      return report::write_verdict(
          *game, verdict, style,
          {.results = answer.all_moves, .scores = answer.precision == Precision::exact});
    });
  }
};

}  // namespace

std::unique_ptr<Command> solve_command() { return std::make_unique<Solve>(); }

}  // namespace firstmove::cli
