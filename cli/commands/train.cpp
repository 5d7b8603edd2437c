#include <array>
#include <unordered_set>

#include "analysis/forecaster.h"
#include "cli/commands/commands.h"
#include "cli/frame/progress_display.h"
#include "cli/frame/search_command.h"
#include "cli/inputs/batch_input.h"
#include "jobs/guide/trainer.h"
#include "proto/guide_file.h"
#include "report/summaries/training_report.h"
#include "solver/back_up.h"

namespace firstmove::cli {
namespace {

constexpr std::size_t kMostToTrainFor = 1'000'000;

/// An exact score takes questions about faster wins and losses too. Those near a draw cost most.
std::vector<Question> questions_about(const Game& game, const Position& position,
                                      Precision precision) {
  const Interval limits = game.limits(position);
  std::vector<Question> questions = jobs::value_questions(game, position, limits);
  if (precision == Precision::value || !game.traits().scores) return questions;
  for (const int score : {2, -1, 3, -2, 5, -4, 9, -8}) {
    if (!limits.settles(Score{score})) questions.push_back({position, Score{score}});
  }
  return questions;
}

struct Train final : SearchCommand {
  /// Not the search's time limit, since reaching this one finishes the command.
  std::optional<double> seconds;
  std::optional<Work> nodes;

  Train() : SearchCommand("train", "Train a guide for a position, and write it to a file") {
    options.find("--out")->help = "The guide to write (required)";
    options.find("--format")->help = "Of the report (default: text)";
    position.add(options);
    options.flag("--exact", "Train for exact scores too",
                 [this] { answer.precision = Precision::exact; });
    position.add_batch(options);
    options.seconds("--time-limit", "How long to train", seconds);
    options.count("--nodes", "N", "Or how much, as the nodes of a search; this repeats", nodes, 1,
                  kUnlimitedWork / 4);
    search.add_engine(options);
    guide.add(options);
    options.find("--guide")->type = "FILE";
    options.find("--guide")->help = "Go on from this guide";
    options.flag("--quiet", "Show no progress", search.quiet);
    writes_own_file = true;
  }

  [[nodiscard]] NamedInput own_input() const override {
    return position.batch ? NamedInput({"batch", *position.batch}) : std::nullopt;
  }

  void check(const Game& game) const override {
    proto::model_of(game);
    if (!seconds && !nodes) refuse_usage("say how long to train, with --time-limit or --nodes");
    if (seconds == 0.0) throw InputError("--time-limit 0 leaves no time to train");
  }

  /// The distinct folded positions in which something is open.
  [[nodiscard]] std::vector<Position> positions_to_train(const Game& game) const {
    std::vector<Position> positions;
    std::unordered_set<Position> seen;
    const auto add = [&](const Line& line) {
      if (game.finished(line.position)) return;
      Position image = game.fold(line.position).position;
      if (!questions_about(game, image, answer.precision).empty() && seen.insert(image).second)
        positions.push_back(std::move(image));
      if (positions.size() > kMostToTrainFor) {
        throw InputError(
            fmt::format("train takes at most {} positions", report::grouped(kMostToTrainFor)));
      }
    };
    if (position.batch) {
      for_each_line(game, *position.batch, position.notation, files.get(), add, position.input);
    } else {
      add(root_in(game));
    }
    if (positions.empty())
      throw InputError("the rules alone give the result, so there is nothing to train for");
    return positions;
  }

  [[nodiscard]] std::optional<Forecast> forecast_of(const Game& game, const Line& line,
                                                    const GuidePtr& weights) const {
    const auto known = [&](const Position& each) { return bare_fact(game, each); };
    analysis::Verdict verdict = analysis::make_verdict(game, line, known(line.position));
    analysis::Forecaster(game,
                         {.engine = search.setup.engine, .isa = search.setup.isa, .remark = remark})
        .add_to(std::array{&verdict}, weights, known);
    return verdict.forecast;
  }

  ExitCode work(jobs::WorkerPool& pool) override {
    const auto game = make_game(position.game);
    check(*game);
    if (out.paths.empty()) throw InputError("a guide needs a file: give --out FILE");
    io::OutputFile& file = files->open_output("--out", out.paths.front());
    const Output output(
        {.format = out.format, .job_output = out.job_output, .job_copies = out.job_copies}, *files,
        pictures());
    const std::vector<Position> positions = positions_to_train(*game);
    std::vector<Question> questions;
    for (const Position& each : positions)
      std::ranges::move(questions_about(*game, each, answer.precision), back_inserter(questions));
    set_up(pool);

    const auto start = jobs::Clock::now();
    ProgressDisplay display(!search.quiet);
    jobs::Trainer trainer(pool, *game, {.seed = guide.seed});
    trainer.train(questions, nodes.value_or(kUnlimitedWork),
                  seconds ? stop.until(start + jobs::duration_of(*seconds)) : stop,
                  [&] { display.update({.training = trainer.work()}, "training"); });
    display.clear();
    const bool stopped = pool.should_stop(stop);
    if (!pool.guide()) {
      remark("nothing was trained in that time, so no guide is written");
      return ExitCode::unknown;
    }

    const proto::GuideLabel label = proto::label_for(*game);
    const std::string bytes = proto::encode_guide(*pool.guide(), label);
    file.write(bytes);
    // A second Ctrl-C during the forecast must not lose the guide.
    file.commit();
    report::WrittenGuide written{.positions = positions.size(),
                                 .file = file.path().string(),
                                 .model = label.model,
                                 .bytes = bytes.size(),
                                 .rounds = trainer.rounds(),
                                 .training = trainer.work(),
                                 .training_in_all = pool.guide()->work,
                                 .seconds = jobs::seconds_since(start)};
    if (!position.batch) {
      written.line = root_in(*game);
      written.forecast = forecast_of(*game, *written.line, pool.guide());
    }
    output.write([&](report::Style style) {
      return report::write_training_report(*game, written, style.format);
    });
    if (!stopped) return ExitCode::done;
    remark(fmt::format("stopped {}; --guide '{}' goes on from here", cause_of(stop), written.file));
    return ExitCode::unknown;
  }
};

}  // namespace

std::unique_ptr<Command> train_command() { return std::make_unique<Train>(); }

}  // namespace firstmove::cli
