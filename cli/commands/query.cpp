#include <array>
#include <set>

#include "analysis/forecaster.h"
#include "cli/batch/query_batch.h"
#include "cli/commands/commands.h"
#include "cli/inputs/book_input.h"
#include "cli/inputs/guide_input.h"
#include "cli/inputs/position_input.h"
#include "database/database.h"
#include "jobs/guide/guide_files.h"
#include "report/views/verdict_output.h"

namespace firstmove::cli {
namespace {

using database::Database;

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
  bool no_results = false;
  int threads = 0;

  Query()
      : Command("query", "What the store knows; never searches or writes", kFormatsWithPictures) {
    position.add(options);
    answer.add_exact(options);
    answer.add_all_moves(options);
    options.flag("--no-results", "Only the position's own result, which is much faster", no_results)
        .excludes = {"--all-moves"};
    position.add_batch(options);
    position.add_shard(options);
    options.count("--threads", "N", "For a batch (default: the cores)", threads, 1, kMostThreads);
    store.add(options);
    book.add(options);
    guide.add_guide(options).help = "For --forecast: the store's guide (default), or this";
    options.find("--guide")->type = "auto|FILE";
    guide.add_forecast(options);
  }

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
    return position.batch || no_results ? Pictures::refused : Pictures::allowed;
  }

  [[nodiscard]] bool is_known(const analysis::Verdict& verdict) const {
    return answer.all_moves ? verdict.all_known(answer.precision) : verdict.known(answer.precision);
  }

  ExitCode run(jobs::WorkerPool& /*pool*/) override {
    position.game = definition_of(position.game);
    make_plain(position, *this);
    const auto game = make_game(position.game);
    const Line line = game->parse(position.moves, position.notation);
    const analysis::LookUp look_up{no_results ? answer.precision : Precision::exact, !no_results};
    if (position.batch) {
      return query_batch(*game, *this, position,
                         {look_up, threads, guide.forecast, std::bind_front(&Query::guesser, this),
                          std::bind_front(&Query::is_known, this)});
    }

    const Output output = open_output();
    const Guesser guess = guesser(*game);
    const auto database = open_to_query(*game, store.folder(), open_books(*this, game->name()));
    mention_missing_store(*database, *this);
    analysis::Verdict verdict = look_up_line(*game, *database, line, look_up);
    guess(verdict, *database);
    const report::Style style = output.style();
    std::string text = report::write_verdict(
        *game, verdict, style,
        {.results = !no_results, .scores = answer.precision == Precision::exact});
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
