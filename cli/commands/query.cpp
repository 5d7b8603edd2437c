#include <array>
#include <set>

#include "analysis/forecaster.h"
#include "analysis/known.h"
#include "analysis/steps.h"
#include "cli/commands/commands.h"
#include "cli/frame/batch_output.h"
#include "cli/inputs/book_input.h"
#include "cli/inputs/guide_input.h"
#include "cli/inputs/position_input.h"
#include "database/database.h"
#include "jobs/cluster/clock.h"
#include "jobs/guide/guide_files.h"

namespace firstmove::cli {
namespace {

using database::Database;

/// A store that does not exist knows nothing, but the rules still know a finished game.
std::unique_ptr<Database> open_database(const Game& game, const Command& command) {
  const std::filesystem::path store = command.store.folder();
  auto database = std::make_unique<Database>(game, store, database::Imports::shown);
  database->use_books(open_books(command, game.name()));
  if (database->snapshot().disk() == nullptr && (command.store.db || !database->has_books()))
    remark(fmt::format("there is no store at '{}'", store.string()));
  return database;
}

analysis::Verdict judge(const Game& game, Database& database, const Line& line) {
  const auto start = jobs::Clock::now();
  const std::uint64_t left_out = database.snapshot().imports_left_out();
  analysis::Known known = database.guard([&] {
    if (database.has_imports()) database.check_imports_along(analysis::steps_of(game, line));
    return analysis::known_verdict(game, database, line, {});
  });
  if (known.imports_disagree || database.snapshot().imports_left_out() != left_out) {
    remark(
        fmt::format("imported facts about '{}' contradict others, and are left out", line.moves));
  }
  known.verdict.seconds = jobs::seconds_since(start);
  return std::move(known.verdict);
}

std::set<RunId> runs_behind(const Database& database, const Line& line, Basis basis) {
  Fact fact = database.look_along(line, basis);
  if (!fact.bounds.exact()) merge_into(fact, database.infer(line.position, basis));
  return {fact.lo_run, fact.hi_run};
}

/// A sentence for each run that gave one of the position's bounds.
std::vector<std::string> origins(const Database& database, const analysis::Verdict& verdict) {
  const storage::DiskStore* const disk = database.snapshot().disk();
  if (disk == nullptr || verdict.winner == Winner::unknown) return {};
  const std::set<RunId> proofs = runs_behind(database, verdict.line, Basis::search);
  const std::set<RunId> checks = runs_behind(database, verdict.line, Basis::certificate);
  std::set<RunId> runs =
      verdict.imported ? runs_behind(database, verdict.line, Basis::import) : proofs;
  runs.insert(checks.begin(), checks.end());
  std::vector<std::string> sentences;
  for (const RunId id : runs) {
    const auto run = disk->find_run(id);
    if (!run) continue;
    const char* const how = proofs.contains(id) ? "Proven" : "Taken on trust";
    sentences.push_back(fmt::format("{} by run {} ({}, build {}): {}",
                                    checks.contains(id) ? "Certified" : how, id, run->started(),
                                    run->build, run->command));
  }
  return sentences;
}

struct Query final : Command {
  PositionOptions position;
  AnswerOptions answer;
  GuideOptions guide;

  Query()
      : Command("query", "What the store knows; never searches or writes", kFormatsWithPictures) {
    position.add(options);
    answer.add_exact(options);
    answer.add_all_moves(options);
    position.add_batch(options);
    store.add(options);
    book.add(options);
    guide.add_guide(options).help = "For --forecast: the store's guide (default), or this";
    options.find("--guide")->type = "auto|FILE";
    guide.add_forecast(options);
  }

  /// Adds the forecasts that are asked for to a verdict from a database.
  using Guesser = std::function<void(analysis::Verdict&, Database&)>;
  [[nodiscard]] Guesser guesser(const Game& game) const {
    if (!guide.forecast) {
      if (guide.file) refuse_usage("--guide requires --forecast");
      return [](analysis::Verdict& /*verdict*/, Database& /*database*/) {};
    }
    GuidePtr weights = read_given_guide(game, guide, files.get());
    if (!weights && game.guide_model())
      weights = jobs::GuideKeeper(game, store.folder(), remark).load();
    const auto forecaster = std::make_shared<analysis::Forecaster>(
        game, analysis::ForecastOptions{
                  .remark = remark,
                  .no_guide = fmt::format(
                      "the store has no guide for {}; `firstmove train` makes one for --guide FILE",
                      game.title())});
    return [weights, forecaster](analysis::Verdict& verdict, Database& database) {
      database.guard([&] {
        forecaster->add_to(std::array{&verdict}, weights, [&](const Position& each) {
          return database.look_up(each, Basis::search);
        });
      });
    };
  }

  [[nodiscard]] Pictures pictures() const override {
    return position.batch ? Pictures::refused : Pictures::allowed;
  }

  [[nodiscard]] bool is_known(const analysis::Verdict& verdict) const {
    return answer.all_moves ? verdict.all_known(answer.precision) : verdict.known(answer.precision);
  }

  [[nodiscard]] ExitCode query_batch(const Game& game, const Output& output) const {
    constexpr std::chrono::milliseconds kPatience{1000};
    const Guesser guess = guesser(game);
    BatchInput input(game, position, files.get());
    auto database = open_database(game, *this);
    BatchOutput answers(game, output, true, database->has_imports(), false, guide.forecast);
    // A line must find all that was stored before it was typed. Lines that were waiting already
    // share one view for a while, as opening the store beside a busy writer can take a good part of
    // a second.
    constexpr std::chrono::seconds kLongestView{2};
    auto view_ends = jobs::Clock::now() + kLongestView;
    while (!input.ended()) {
      auto item = input.next({});
      if (!item) {
        answers.flush();
        item = input.next(kPatience);
        view_ends = {};
      }
      if (item && jobs::Clock::now() >= view_ends) {
        if (database->snapshot().outdated()) database = open_database(game, *this);
        view_ends = jobs::Clock::now() + kLongestView;
      }
      if (item && item->error) {
        answers.put_error(*item);
      } else if (item) {
        analysis::Verdict verdict = judge(game, *database, item->line);
        guess(verdict, *database);
        answers.put_verdict(item->number, verdict, is_known(verdict));
      }
    }
    return answers.finish();
  }

  ExitCode run(jobs::WorkerPool& /*pool*/) override {
    position.game = definition_of(position.game);
    make_plain(position, *this);
    const auto game = make_game(position.game);
    const Line line = game->parse(position.moves, position.notation);
    const Output output = open_output();
    if (position.batch) return query_batch(*game, output);

    const Guesser guess = guesser(*game);
    const auto database = open_database(*game, *this);
    analysis::Verdict verdict = judge(*game, *database, line);
    guess(verdict, *database);
    const report::Style style = output.style();
    std::string text = report::write_verdict(
        *game, verdict, style, {.results = true, .scores = answer.precision == Precision::exact});
    if (output.is_prose()) {
      for (const std::string& sentence : origins(*database, verdict))
        text += report::prose_line(sentence, style.format);
    }
    output.write(text);
    return is_known(verdict) ? ExitCode::done : ExitCode::unknown;
  }
};

}  // namespace

std::unique_ptr<Command> query_command() { return std::make_unique<Query>(); }

}  // namespace firstmove::cli
