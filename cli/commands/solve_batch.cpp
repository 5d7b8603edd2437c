#include <deque>
#include <utility>
#include <vector>

#include "cli/commands/commands.h"
#include "cli/frame/batch_output.h"
#include "cli/frame/solving.h"
#include "jobs/proof/stream.h"
#include "solver/registry.h"

namespace firstmove::cli {
namespace {

using std::chrono::milliseconds;

/// The lines whose positions are in a stream. With --all-moves a line's children go in, and the
/// line's own result follows from theirs.
class Pipeline {
 public:
  Pipeline(const Game& game, const Options& options, const jobs::Session& session,
           jobs::Stream& stream)
      : game_(game), options_(options), session_(session), stream_(stream) {}

  [[nodiscard]] bool empty() const { return lines_.empty(); }
  [[nodiscard]] bool full() const { return stream_.full() || lines_.size() >= kMostLines; }

  void push(BatchItem item) {
    std::size_t count = 0;
    if (!item.error && options_.all_moves) {
      for (Position& child : analysis::children_of(game_, item.line.position)) {
        stream_.push(std::move(child), count++ > 0);
      }
    } else if (!item.error) {
      stream_.push(item.line.position);
      count = 1;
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
      analysis::Verdict verdict = options_.all_moves
                                      ? judge_children(std::move(item.line), positions)
                                      : judge(std::move(item.line));
      verdict.imported = options_.trust_imports;
      output.put_verdict(item.number, verdict, verdict.all_known(options_.precision));
    }
    lines_.pop_front();
  }

 private:
  static constexpr std::size_t kMostLines = std::size_t{1} << 16U;

  struct Pending {
    BatchItem item;
    std::size_t positions;
  };

  analysis::Verdict judge(Line line) {
    const Answer answer = stream_.pop();
    analysis::Verdict verdict = analysis::make_verdict(game_, std::move(line), answer.fact);
    verdict.nodes = answer.nodes;
    verdict.seconds = answer.seconds;
    return verdict;
  }

  analysis::Verdict judge_children(Line line, std::size_t count) {
    std::vector<Fact> children;
    Work nodes = 0;
    double seconds = 0;
    while (children.size() < count) {
      Answer answer = stream_.pop();
      nodes += answer.nodes;
      seconds += answer.seconds;
      children.push_back(std::move(answer.fact));
    }
    Fact fact = session_.known(line.position);
    analysis::Verdict verdict =
        analysis::make_verdict(game_, std::move(line), std::move(fact), children);
    verdict.nodes = nodes;
    verdict.seconds = seconds;
    return verdict;
  }

  const Game& game_;
  const Options& options_;
  const jobs::Session& session_;
  jobs::Stream& stream_;
  std::deque<Pending> lines_;
};

void answer_all(const Game& game, const Options& options, BatchInput& input, BatchOutput& answers,
                Solving& solving, jobs::Session& session) {
  constexpr milliseconds kPatience{10};
  // Counting the rows takes a second pass, and no progress is shown before this.
  constexpr double kSecondsBeforeTotal = 0.3;
  jobs::StreamOptions stream_options{.precision = options.precision,
                                     .keep_all = options.db.has_value()};
  if (options.time_limit) stream_options.time_limit = jobs::duration_of(*options.time_limit);
  jobs::Stream stream(session, stream_options);
  Pipeline pipeline(game, options, session, stream);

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

}  // namespace

ExitCode solve_batch(const Options& options, jobs::WorkerPool& pool) {
  const auto game = make_game(options.setup.game);
  const Output output(options, Pictures::refused);
  BatchInput input(*game, options.batch.value_or("-"), options.notation, options.input,
                   options.files.get());

  Solving solving(*game, options, pool);
  BatchOutput answers(*game, output, options.all_moves, false, options.trust_imports);
  const bool stopped = solving.search([&](jobs::Session& session) {
    answer_all(*game, options, input, answers, solving, session);
    return session.stopped();
  });

  solving.finish();
  const ExitCode code = answers.finish();
  if (!stopped || (input.ended() && !answers.any_unknown())) return code;
  solving.explain_stop();
  return code == ExitCode::done || code == ExitCode::unknown ? ExitCode::unknown
                                                             : ExitCode::bad_input;
}

}  // namespace firstmove::cli
