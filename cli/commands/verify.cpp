#include "checker/verify.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/commands/commands.h"
#include "cli/frame/build_id.h"
#include "cli/frame/output.h"
#include "cli/frame/reporter.h"
#include "database/stored_game.h"
#include "jobs/cluster/resource_limits.h"
#include "report/formats/phrases.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "storage/facts/disk_store.h"

namespace firstmove::cli {
namespace {

Winner winner_in(const checker::Statement& statement) {
  if (statement.result == checker::Result::draw) return Winner::draw;
  return statement.result == checker::Result::first ? Winner::first : Winner::second;
}

std::string report_on(const checker::Verdict& verdict, report::Format format) {
  using namespace report;
  if (format == Format::text) return describe(verdict);
  Sheet sheet{{"moves", "winner"}};
  for (const checker::Statement& statement : verdict.statements)
    sheet.rows.push_back({statement.moves, std::string(name_of(winner_in(statement)))});
  std::string out = fmt::format(R"({{"proven":{},"game":)", !verdict.rejection);
  put_json_string(out, verdict.game);
  out += fmt::format(R"(,"statements":{},"parts":{})", write_sheet(sheet, format), verdict.parts);
  if (!verdict.rejection) return out + "}\n";
  const auto& [reason, moves, part] = *verdict.rejection;
  out += R"(,"fault":{"reason":)";
  put_json_string(out, reason);
  if (moves) put_json_string(out += R"(,"moves":)", *moves);
  if (part != 0) out += fmt::format(R"(,"part":{})", part);
  return out + "}}\n";
}

/// The checker knows some boards that the solver does not.
std::unique_ptr<Game> game_to_store(const checker::Verdict& verdict) {
  try {
    return make_game(verdict.game);
  } catch (const InputError& error) {
    throw InputError(fmt::format("the proof holds, but cannot be stored: {}", error.what()));
  }
}

void mark(const checker::Verdict& verdict, const Options& options) {
  const auto game = game_to_store(verdict);
  mention_foreign_writer(options.store());
  storage::DiskStore store(options.store(), game->name(),
                           database::start_run(*game, build_id(), options.command_line));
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
    store.certify(folded(*game, {position, bounds}));
    ++marked;
  }
  store.commit();
  remark(fmt::format("{} marked as certified in '{}'", report::counted(marked, "position"),
                     options.store().string()));
}

checker::Verdict check(const Options& options) {
  const int usual = std::min(jobs::measure_resources().cores, checker::kUsualThreads);
  try {
    return checker::verify(options.certificate,
                           options.setup.threads > 0 ? options.setup.threads : usual);
  } catch (const checker::Unreadable& error) {
    throw InputError(error.what());
  }
}

}  // namespace

ExitCode verify(const Options& options) {
  if (std::error_code none;
      options.out && std::filesystem::equivalent(*options.out, options.certificate, none))
    throw InputError(fmt::format("--out '{}' would overwrite the input", options.certificate));
  Output output(options);
  const checker::Verdict verdict = check(options);
  output.write(report_on(verdict, output.style().format));
  if (verdict.rejection) return ExitCode::check_failed;
  if (options.db) mark(verdict, options);
  return ExitCode::done;
}

}  // namespace firstmove::cli
