#include "cli/commands/commands.h"
#include "cli/frame/survey_command.h"
#include "report/formats/json.h"
#include "report/formats/phrases.h"
#include "service/api/outline_view.h"
#include "service/api/run_status.h"
#include "storage/files/folder.h"

namespace firstmove::cli {
namespace {

constexpr std::size_t kLeaves = 64;
constexpr std::size_t kOutlineRows = 10;

/// The status of the store's last run, if that has an outline of this position which is as good as
/// a new one: the run is still going, or has made an estimate.
std::optional<storage::Status> stored_status(const Game& game, const Line& line,
                                             const std::filesystem::path& store) {
  if (!storage::holds_store(store)) return std::nullopt;
  const std::vector<storage::LogEntry> log = storage::read_logbook(store);
  if (log.empty()) return std::nullopt;
  const service::RunSummary summary = service::summarise(log, store);
  const storage::Status& status = summary.last.status;
  const bool current = summary.last.id == log.back().id && status.nodes_left;
  if (summary.last.run.game != game.name() || status.outline.bet.empty() ||
      !(summary.state == "running" || current) ||
      game.parse(status.outline.parts.at(0).moves, {}).position != line.position)
    return std::nullopt;
  return status;
}

std::string result_text(const Game& game, std::string_view winner) {
  for (const Side side : {Side::first, Side::second}) {
    if (winner == name_of(side)) return report::the_side(game, side) + " wins";
  }
  return "it is a draw";
}

std::string as_prose(const Game& game, const Line& line, Winner winner,
                     const service::OutlineView& view, report::Style style) {
  report::Document document(style);
  document.line(report::heading(game, line)).paragraph_break();
  if (winner != Winner::unknown)
    return document
        .line(fmt::format("Proven: {}. Nothing is left.", result_text(game, name_of(winner))))
        .take();
  if (!view.outline.bet.empty()) {
    document.item(fmt::format("The outline bets that {}. That is a guess, not a proof.",
                              result_text(game, view.outline.bet)));
  }
  document.item(view.progress() + ".");
  document.item(view.nodes_left ? fmt::format("About {:.2g} nodes are left: from {:.2g} to {:.2g}.",
                                              view.nodes_left->likely(), view.nodes_left->least,
                                              view.nodes_left->most)
                                : "There is no honest estimate of what is left.");
  view.add_tables(document, kOutlineRows);
  return document.take();
}

struct ShowOutline final : SurveyCommand {
  ShowOutline() : SurveyCommand("outline", "What is proven of a position, and what is left") {
    store.never_written = true;
  }

  ExitCode work(jobs::WorkerPool& pool) override {
    const auto game = make_game(position.game);
    const Line line = root_in(*game);
    check_outline(*game, line);
    const Output output = open_output();
    const auto stored = store.no_db ? std::nullopt : stored_status(*game, line, store.folder());
    storage::Status status = stored.value_or(storage::Status{});
    Winner winner = Winner::unknown;
    if (!stored) {
      Solving solving(*game, *this, pool);
      solving.search([&](jobs::Session& session) {
        const jobs::Survey found = session.survey(line.position, search.effort_in(*game), kLeaves);
        winner = winner_of(session.known(line.position).bounds, game->to_move(line.position));
        status.nodes_left = found.nodes_left;
        status.outline = describe(*game, found.outline, root_moves(*game, line), 4 * kLeaves);
      });
      solving.finish();
    }
    const service::OutlineView view{status.outline, status.nodes_left};
    output.write([&](report::Style style) {
      if (style.format == report::Format::csv)
        return write_sheet(view.open_leaves(view.outline.parts.size()), style.format);
      if (style.format != report::Format::json) return as_prose(*game, line, winner, view, style);
      report::Json object{
          {"game", game->name()}, {"moves", line.moves}, {"winner", name_of(winner)}};
      object.update(view.json(true));
      return report::json_line(object);
    });
    if (!pool.should_stop(stop)) return ExitCode::done;
    remark(fmt::format("stopped {}, so the outline is not complete", cause_of(stop)));
    return ExitCode::unknown;
  }
};

}  // namespace

std::unique_ptr<Command> outline_command() { return std::make_unique<ShowOutline>(); }

}  // namespace firstmove::cli
