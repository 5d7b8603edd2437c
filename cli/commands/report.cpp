#include <algorithm>
#include <set>

#include "analysis/known.h"
#include "cli/commands/commands.h"
#include "cli/frame/build_id.h"
#include "cli/frame/solving.h"
#include "cli/inputs/certificate_input.h"
#include "input/text/text.h"
#include "io/mapped_file.h"
#include "report/formats/phrases.h"
#include "report/summaries/result_report.h"
#include "solver/back_up.h"
#include "solver/board/sha256.h"
#include "storage/files/folder.h"
#include "storage/runs/logbook.h"

namespace firstmove::cli {
namespace {

std::string hardware_of(const storage::LogEntry& entry) {
  std::uint64_t threads = 0;
  std::set<std::string> hosts{entry.run.host};
  for (const storage::Status::Worker& worker : entry.status.workers) {
    threads += worker.threads;
    hosts.insert(worker.host);
  }
  return fmt::format(
      "{} on {}{}{}", report::counted(threads, "thread"), entry.run.host,
      entry.run.processor.empty() ? "" : " (" + entry.run.processor + ")",
      hosts.size() > 1 ? " and " + report::counted(hosts.size() - 1, "other host") : "");
}

std::vector<report::Effort> efforts_in(const std::filesystem::path& store, const Game& game) {
  constexpr double kHour = 3600;
  std::vector<storage::LogEntry> log;
  if (storage::holds_store(store)) log = storage::read_logbook(store);
  // Those that were merged in have high numbers, however old they are.
  std::ranges::stable_sort(log, {},
                           [](const auto& entry) { return entry.run.started_unix_seconds; });
  std::vector<report::Effort> efforts;
  for (const storage::LogEntry& entry : log) {
    const auto& [id, run, status] = entry;
    if (run.game != game.name() || run.withdrawn) continue;
    const report::Effort begun{run.command, run.build, hardware_of(entry), run.started()};
    auto effort = std::ranges::find_if(efforts, [&](const report::Effort& each) {
      return each.command == begun.command && each.build == begun.build &&
             each.hardware == begun.hardware;
    });
    if (effort == efforts.end()) effort = efforts.insert(effort, begun);
    ++effort->runs;
    effort->nodes += status.nodes;
    effort->core_hours += status.core_seconds / kHour;
    effort->rechecked += status.rechecked;
  }
  return efforts;
}

/// A certificate that the checker has accepted.
struct Accepted {
  report::CheckedCertificate certificate;
  /// Folded.
  std::vector<Fact> facts;
};

/// Notes which parts of the verdict the certificate proves.
report::CheckedCertificate scope_of(const Game& game, const Accepted& accepted,
                                    const analysis::Verdict& verdict) {
  const auto stated = [&](const Position& position) {
    const Position image = game.fold(position).position;
    Fact fact{position};
    for (const Fact& each : accepted.facts) {
      if (each.position == image) fact.bounds = intersect(fact.bounds, each.bounds);
    }
    return fact;
  };
  const Position& root = verdict.line.position;
  report::CheckedCertificate scope = accepted.certificate;
  std::vector<Fact> children;
  for (const Position& child : analysis::children_of(game, root)) {
    children.push_back(stated(child));
    scope.moves += children.back().bounds.settles(Precision::value) ? 1 : 0;
  }
  Interval bounds = stated(root).bounds;
  if (scope.moves > 0) bounds = intersect(bounds, back_up(game, root, children).bounds);
  scope.winner = bounds.settles(Precision::value);
  scope.score = game.traits().scores && bounds.exact();
  return scope;
}

struct Report final : SearchCommand {
  std::vector<std::string> certificates;

  Report()
      : SearchCommand("report", "One page on a result: its moves, checks and cost",
                      "text|json|md|html") {
    position.add(options);
    answer.add_exact(options);
    options.list("--certificate", "FILE", "Check this file from `prove`, and cite it", certificates)
        .length = 1;
    add_search();
    store.always_written = true;
  }

  /// Nothing, if the checker rejects it.
  [[nodiscard]] std::optional<Accepted> accept(const Game& game, const std::string& file) const {
    const io::MappedFile mapped(file, files.get());
    const checker::Verdict verdict = check_certificate(file, search.setup.threads);
    if (verdict.rejection) {
      remark(fmt::format("'{}': {}", file, input::trimmed(describe(verdict))));
      return std::nullopt;
    }
    if (verdict.game != game.name())
      throw InputError(fmt::format("'{}' is of {}, not {}", file, verdict.game, game.title()));
    Accepted accepted{
        {file, mapped.bytes().size(), sha256(mapped.bytes()), verdict.statements.size()}, {}};
    for (const checker::Statement& statement : verdict.statements)
      accepted.facts.push_back(folded(game, fact_in(game, statement)));
    return accepted;
  }

  ExitCode work(jobs::WorkerPool& pool) override {
    const auto game = make_game(position.game);
    const Line root = root_in(*game);
    for (const std::string& file : certificates) files->add_input(file);
    const Output output = open_output();
    const analysis::Layers layers = analysis::list_positions(
        *game, root, 1, room_for_results(search) / analysis::kTableBytesPerPosition);
    std::vector<Accepted> accepted;
    for (const std::string& file : certificates) {
      std::optional<Accepted> one = accept(*game, file);
      if (!one) return ExitCode::check_failed;
      accepted.push_back(*std::move(one));
    }

    Solving solving(*game, *this, pool);
    report::ResultReport result{
        .table = {}, .build = std::string(build_id()), .command = command_line};
    result.table = solving.search_from(root, true, [&](jobs::Session& session) {
      analysis::ResultTable table = analysis::make_table(*game, session, layers, answer.precision);
      analysis::Verdict& claim = table.rows.front().verdict;
      analysis::add_main_line(*game, session, claim, answer.precision,
                              analysis::MoveChoice::first_in_order);
      for (const Accepted& each : accepted) {
        // This throws if the certificate contradicts what the report would say.
        for (Fact fact : each.facts) merge_into(fact, session.known(fact.position));
        result.certificates.push_back(scope_of(*game, each, claim));
      }
      claim.basis =
          analysis::known_verdict(*game, solving.database(), root, {Precision::value, false})
              .verdict.basis;
      return table;
    });
    solving.stamp(result.table);
    solving.finish();
    if (!store.no_db) result.efforts = efforts_in(store.folder(), *game);
    output.write([&](report::Style style) {
      return report::write_result_report(*game, result, style.format);
    });
    if (!result.table.complete()) solving.explain_stop();
    return result.table.rows.front().verdict.known(answer.precision) ? ExitCode::done
                                                                     : ExitCode::unknown;
  }
};

}  // namespace

std::unique_ptr<Command> report_command() { return std::make_unique<Report>(); }

}  // namespace firstmove::cli
