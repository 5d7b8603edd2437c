#include "checker/verify.h"

#include <algorithm>

#include "cli/commands/commands.h"
#include "cli/frame/reporter.h"
#include "database/database.h"
#include "input/text/text.h"
#include "jobs/cluster/resource_limits.h"
#include "report/formats/document.h"
#include "report/formats/json.h"
#include "report/formats/phrases.h"

namespace firstmove::cli {
namespace {

Winner winner_in(const checker::Statement& statement) {
  if (statement.result == checker::Result::draw) return Winner::draw;
  return statement.result == checker::Result::first ? Winner::first : Winner::second;
}

std::string report_on(const checker::Verdict& verdict, report::Format format) {
  using namespace report;
  if (format == Format::text) return printable_lines(describe(verdict));
  Sheet sheet{{"moves", "winner"}};
  for (const checker::Statement& statement : verdict.statements)
    sheet.rows.push_back({statement.moves, std::string(name_of(winner_in(statement)))});
  if (format != Format::json) {
    if (verdict.rejection) remark(input::trimmed(describe(verdict)));
    sheet.names.insert(sheet.names.begin(), "game");
    for (auto& row : sheet.rows) row.insert(row.begin(), verdict.game);
    return write_sheet(sheet, format);
  }
  Json out{{"proven", !verdict.rejection},
           {"game", verdict.game},
           {"statements", json_of(sheet)},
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
    const Position position = game->parse(statement.moves, {}).position;
    if (game->finished(position)) continue;
    Interval bounds = game->limits(position);
    if (const Winner winner = winner_in(statement); winner == Winner::draw) {
      bounds = {kDraw, kDraw};
    } else if (winner == winner_for(game->to_move(position))) {
      bounds.lo = kSlowestWin;
    } else {
      bounds.hi = across(Turn::passes, kSlowestWin);
    }
    store.guard([&] { store.certify(folded(*game, {position, bounds})); });
    ++marked;
  }
  store.commit();
  remark(fmt::format("{} marked as certified in '{}'", report::counted(marked, "position"),
                     command.store.folder().string()));
}

checker::Verdict check(const std::string& certificate, int threads) {
  const int usual = std::min(jobs::measure_resources().cores, checker::kUsualThreads);
  try {
    return checker::verify(certificate, threads > 0 ? threads : usual);
  } catch (const checker::Unreadable& error) {
    throw InputError(error.what());
  }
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
    const checker::Verdict verdict = check(certificate, threads);
    output.write(report_on(verdict, output.style().format));
    if (verdict.rejection) return ExitCode::check_failed;
    if (store.db) mark(verdict, *this);
    return ExitCode::done;
  }
};

}  // namespace

std::unique_ptr<Command> verify_command() { return std::make_unique<Verify>(); }

}  // namespace firstmove::cli
