#include "checker/verify.h"

#include "cli/commands/commands.h"
#include "cli/frame/reporter.h"
#include "cli/inputs/certificate_input.h"
#include "database/database.h"
#include "input/text/text.h"
#include "report/formats/document.h"
#include "report/formats/json.h"
#include "report/formats/phrases.h"
#include "report/summaries/certificate_report.h"

namespace firstmove::cli {
namespace {

std::string report_on(const checker::Verdict& verdict, report::Format format) {
  using namespace report;
  if (format == Format::text) return printable_lines(describe(verdict));
  std::vector<Statement> statements;
  for (const checker::Statement& each : verdict.statements) {
    statements.push_back({{{}, each.moves}, winner_in(each)});
    if (each.score) statements.back().score = Score{*each.score};
  }
  if (format != Format::json) {
    if (verdict.rejection) remark(input::trimmed(describe(verdict)));
    Sheet sheet = sheet_of(statements);
    sheet.names.insert(sheet.names.begin(), "game");
    for (auto& row : sheet.rows) row.insert(row.begin(), verdict.game);
    return write_sheet(sheet, format);
  }
  Json out{{"proven", !verdict.rejection},
           {"game", verdict.game},
           {"statements", json_of(statements)},
           {"parts", verdict.parts}};
  if (!verdict.rejection) return json_line(out);
  const auto& [reason, moves, part] = *verdict.rejection;
  Json& fault = out["fault"] = {{"reason", reason}};
  if (moves) fault["moves"] = *moves;
  if (part != 0) fault["part"] = part;
  return json_line(out);
}

/// The checker knows some boards that the solver does not.
std::unique_ptr<Game> game_to_store(const checker::Verdict& verdict) {
  try {
    return make_game(verdict.game);
  } catch (const InputError& error) {
    throw InputError(fmt::format("the proof holds, but cannot be stored: {}", error.what()));
  }
}

void mark(const checker::Verdict& verdict, const Command& command) {
  const auto game = game_to_store(verdict);
  mention_foreign_writer(command.store.folder());
  database::Database store(*game, command.store.folder(), command.start_run(*game));
  std::uint64_t marked = 0;
  for (const checker::Statement& statement : verdict.statements) {
    const Fact fact = fact_in(*game, statement);
    if (game->finished(fact.position)) continue;
    store.guard([&] { store.certify(folded(*game, fact)); });
    ++marked;
  }
  store.commit();
  remark(fmt::format("{} marked as certified in '{}'", report::counted(marked, "position"),
                     command.store.folder().string()));
}

struct Verify final : Command {
  std::string certificate;
  int threads = 0;

  Verify() : Command("verify", "Check a certificate", "text|json|csv|md") {
    options.text("CERTIFICATE", "", "A file from `prove`", certificate).required = true;
    store.add(options).help = "Mark what is proven as certified in this store";
    options.count("--threads", "N", "Parts to check at once (default: the cores, up to 4)", threads,
                  1, kMostThreads);
  }

  ExitCode run(jobs::WorkerPool& /*pool*/) override {
    files->add_input(certificate);
    const Output output = open_output();
    const checker::Verdict verdict = check_certificate(certificate, threads);
    output.write(report_on(verdict, output.style().format));
    if (verdict.rejection) return ExitCode::check_failed;
    if (store.db) mark(verdict, *this);
    return ExitCode::done;
  }
};

}  // namespace

std::unique_ptr<Command> verify_command() { return std::make_unique<Verify>(); }

}  // namespace firstmove::cli
