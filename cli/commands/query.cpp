#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <set>
#include <tuple>
#include <utility>

#include "cli/commands/commands.h"
#include "cli/frame/batch_output.h"
#include "database/lookup.h"
#include "database/with_tables.h"
#include "jobs/cluster/clock.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "storage/facts/disk_store.h"
#include "storage/facts/memory_store.h"

namespace firstmove::cli {
namespace {

/// Whether the second verdict has all that the first one knows.
bool only_adds(const analysis::Verdict& proven, const analysis::Verdict& trusting) {
  const auto keeps = [](const auto& old, const auto& now) {
    return (old.winner == Winner::unknown || old.winner == now.winner) &&
           (!old.score || old.score == now.score);
  };
  return keeps(proven, trusting) && std::ranges::equal(proven.results, trusting.results, keeps);
}

/// A store that does not exist knows nothing, but the rules still know a finished game.
class Lookup {
 public:
  Lookup(const Game& game, const Options& options)
      : game_(game),
        options_(options),
        disk_(storage::holds_store(options.store())
                  ? std::make_unique<storage::DiskStore>(options.store(), game.name(),
                                                         storage::Imports::trusted)
                  : nullptr) {
    if (!disk_) remark(fmt::format("there is no store at '{}'", options.store().string()));
  }

  [[nodiscard]] analysis::Verdict judge(const Line& line) const {
    const auto start = jobs::Clock::now();
    analysis::Verdict verdict = judge(line, proven_);
    const analysis::Verdict proven = verdict;
    if (has_imports()) {
      try {
        analysis::Verdict trusting = judge(line, trusting_);
        if (!only_adds(verdict, trusting)) throw Contradiction("an import overrules a proof");
        trusting.imported = std::tie(trusting.winner, trusting.score, trusting.results) !=
                            std::tie(verdict.winner, verdict.score, verdict.results);
        if (trusting.imported) verdict = std::move(trusting);
      } catch (const Contradiction&) {
        remark(fmt::format("imported facts about '{}' contradict others, and are left out",
                           line.moves));
      }
    }
    add_bases(verdict, proven);
    verdict.seconds = jobs::seconds_since(start);
    return verdict;
  }

  [[nodiscard]] bool outdated() const {
    return disk_ ? disk_->outdated() : storage::holds_store(options_.store());
  }

  [[nodiscard]] bool has_imports() const { return disk_ && disk_->has_imports(); }

  [[nodiscard]] bool known(const analysis::Verdict& verdict) const {
    return options_.all_moves ? verdict.all_known(options_.precision)
                              : verdict.known(options_.precision);
  }

  /// A line for each run that gave one of the position's bounds.
  [[nodiscard]] std::string origins(const analysis::Verdict& verdict) const {
    if (!disk_) return "";
    const std::set<RunId> proofs = runs_behind(verdict.line, proven_);
    const std::set<RunId> checks = runs_behind(verdict.line, disk_->certified());
    std::set<RunId> runs = verdict.imported ? runs_behind(verdict.line, trusting_) : proofs;
    runs.insert(checks.begin(), checks.end());
    std::string text;
    for (const RunId id : runs) {
      const auto run = disk_->find_run(id);
      if (!run) continue;
      const char* const how = proofs.contains(id) ? "Proven" : "Taken on trust";
      text +=
          fmt::format("{} by run {} ({}, build {}): {}\n", checks.contains(id) ? "Certified" : how,
                      id, run->started(), run->build, run->command);
    }
    return text;
  }

 private:
  [[nodiscard]] analysis::Verdict judge(const Line& line, const storage::FactSource& source) const {
    database::StoreOracle oracle(game_, source);
    return analysis::judge_all_moves(game_, oracle, line, Precision::exact);
  }

  void add_bases(analysis::Verdict& verdict, const analysis::Verdict& proven) const {
    using analysis::Basis;
    const auto ask = [&](const storage::FactSource& source, Basis basis) {
      if (basis == Basis::rules || !source.empty())
        credit(verdict, judge(verdict.line, source), basis);
    };
    ask(nothing_, Basis::rules);
    if (disk_) ask(disk_->certified(), Basis::certificate);
    ask(tabled_, Basis::table);
    credit(verdict, proven, Basis::search);
    credit(verdict, verdict, Basis::import);
  }

  [[nodiscard]] std::set<RunId> runs_behind(const Line& line,
                                            const storage::FactSource& source) const {
    Fact fact = database::look_up_or_infer(game_, source, line.position, Precision::exact);
    merge_into(fact, database::look_along(game_, source, line));
    return {fact.lo_run, fact.hi_run};
  }

  const Game& game_;
  const Options& options_;
  std::unique_ptr<storage::DiskStore> disk_;
  storage::MemoryStore nothing_;
  const storage::FactSource& stored_ = disk_ ? static_cast<storage::FactSource&>(*disk_) : nothing_;
  database::Tables tables_{game_, stored_.tables()};
  database::SourceWithTables proven_{disk_ ? disk_->proven() : stored_, tables_};
  database::SourceWithTables tabled_{nothing_, tables_};
  database::SourceWithTables trusting_{stored_, tables_};
};

ExitCode query_batch(const Game& game, const Options& options, Output& output) {
  constexpr std::chrono::milliseconds kPatience{1000};
  BatchInput input(game, options.batch.value_or("-"), options.notation, options.input,
                   options.files.get());
  auto lookup = std::make_unique<Lookup>(game, options);
  BatchOutput answers(game, output, true, lookup->has_imports());
  // A line must find all that was stored before it was typed. Lines that were waiting already share
  // one view for a while, as opening the store beside a busy writer can take a good part of a
  // second.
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
      if (lookup->outdated()) lookup = std::make_unique<Lookup>(game, options);
      view_ends = jobs::Clock::now() + kLongestView;
    }
    if (item && item->error) {
      answers.put_error(*item);
    } else if (item) {
      const analysis::Verdict verdict = lookup->judge(item->line);
      answers.put_verdict(item->number, verdict, lookup->known(verdict));
    }
  }
  return answers.finish();
}

}  // namespace

ExitCode query(const Options& options) {
  const auto game = make_game(options.setup.game);
  const Line line = game->parse(options.moves, options.notation);
  Output output(options, options.batch ? Pictures::refused : Pictures::allowed);
  if (options.batch) return query_batch(*game, options, output);

  const Lookup lookup(*game, options);
  const analysis::Verdict verdict = lookup.judge(line);
  const report::Style style = output.style();
  std::string text = report::write_verdict(
      *game, verdict, style, {.results = true, .scores = options.precision == Precision::exact});
  if (output.is_prose() && verdict.winner != Winner::unknown) text += lookup.origins(verdict);
  output.write(text);
  return lookup.known(verdict) ? ExitCode::done : ExitCode::unknown;
}

}  // namespace firstmove::cli
