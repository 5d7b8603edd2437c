#include "cli/frame/search_command.h"

#include "cli/inputs/book_input.h"
#include "cli/inputs/guide_input.h"
#include "cli/inputs/position_input.h"
#include "database/database.h"
#include "jobs/cluster/mpi_world.h"
#include "jobs/guide/guide_files.h"
#include "jobs/proof/session.h"

namespace firstmove::cli {
namespace {

/// A tree asks about much more than its root, but most of that lies within the root's own proof.
constexpr double kTreeOverRoot = 4;

struct Estimate {
  storage::Range nodes;
  /// For one core, with any training.
  double nodes_per_second;
};

std::optional<Estimate> estimate_of(const Game& game, const SearchCommand& task, StopToken stop,
                                    Work effort, jobs::WorkerPool& pool) {
  const SearchCommand::Workload load = task.workload(game, stop);
  if (!load || pool.should_stop(stop)) return std::nullopt;
  task.set_up(pool);
  database::Database known(game,
                           task.store.no_db ? std::nullopt : std::optional(task.store.folder()));
  known.use_books(open_books(task, game.name()));
  jobs::SessionOptions options{.stop = stop};
  if (task.guide.automatic() && jobs::wants_guide(game, {})) {
    options.training = {.seed = task.guide.seed};
    jobs::GuideKeeper keeper(game, task.store.folder(), remark);
    if (const GuidePtr stored = task.store.no_db ? nullptr : keeper.load()) pool.set_guide(stored);
  }
  return known.guard([&]() -> std::optional<Estimate> {
    jobs::Session session(game, known, pool, options);
    std::optional<storage::Range> range =
        task.position.batch ? session.estimate_unrelated(*load, task.answer.precision, effort)
                            : session.estimate(*load, task.answer.precision, effort);
    if (!range) return std::nullopt;
    if (task.grows_tree) range->most *= kTreeOverRoot;
    const auto usual = static_cast<double>(game.work_per_second());
    return Estimate{*range, session.measured_rate().value_or(usual)};
  });
}

}  // namespace

SearchCommand::SearchCommand(const char* its_name, const char* its_summary, const char* formats)
    : Command(its_name, its_summary, formats) {
  stops_cleanly = true;
}

void SearchCommand::add_search() {
  store.add_choice(options);
  book.add(options);
  search.add_engine(options);
  guide.add(options);
  guide.add_hints(options);
  options.add(
      {"--recheck", "SHARE", "Solve this share of the results again, as 0.01 or 1%",
       [this](const std::string& word) { search.recheck = parse_share("--recheck", word); }});
  search.add_limit_and_quiet(options);
}

void SearchCommand::read_position() {
  const bool reads_input =
      position.batch == "-" || position.board == "-" ||
      (position.takes == PositionOptions::Takes::many_games && position.moves == "-");
  if (guide.hints == "-" && reads_input)
    throw InputError("standard input cannot hold both the positions and the hints");
  // Reading a record or a board resets the notation.
  if (position.notation.zero_based) guide.notation_of_hints = position.notation;
  if (position.takes == PositionOptions::Takes::one_game) make_plain(position, *this);
}

void SearchCommand::turn_to(const Game& game) {
  if (!named_) named_ = {make_game(position.game)->definition(), guide, book};
  position.game = game.definition();
  guide = named_->guide;
  book = named_->book;
  if (position.game == named_->game) return;
  guide.file = guide.hints = std::nullopt;
  book.files.clear();
}

void SearchCommand::set_up(jobs::WorkerPool& pool) const {
  workers::Setup setup = search.setup;
  setup.game = position.game;
  setup.guided = !guide.off;
  GuidePtr given;
  if (guide.file || guide.hints) {
    const auto game = make_game(position.game);
    given = read_given_guide(*game, guide, files.get());
    setup.hints = read_hints(*game, guide, files.get());
  }
  pool.set_up(std::move(setup));
  if (given) pool.set_guide(std::move(given));
}

ExitCode SearchCommand::run(jobs::WorkerPool& pool) {
  position.game = definition_of(position.game);
  jobs::check_not_stranded(pool.size());
  // The limit of a batch is for each position.
  if (search.time_limit && (search.estimate || !position.batch)) stop_after(*search.time_limit);
  files->stop = stop;
  read_position();
  return search.estimate ? estimate({this}, *this, search, pool) : work(pool);
}

ExitCode estimate(const std::vector<const SearchCommand*>& tasks, const Command& asker,
                  const SearchOptions& search, jobs::WorkerPool& pool) {
  constexpr double kHour = 3600;
  constexpr double kMostNodes = 1e19;
  // --out is for the command's own results, which an estimate must not replace.
  const Output output({.format = asker.out.format}, *asker.files, Pictures::refused);
  report::Sheet sheet{
      {"command", "least_nodes", "most_nodes", "least_core_hours", "most_core_hours"}};
  std::string prose;
  bool all = true;
  for (const SearchCommand* task : tasks) {
    const auto game = make_game(task->position.game);
    const auto found = estimate_of(*game, *task, asker.stop, search.effort_in(*game), pool);
    if (tasks.size() > 1)
      prose += report::prose_line(task->command_line, output.style().format) + "  ";
    if (!found) {
      all = false;
      prose +=
          pool.should_stop(asker.stop)
              ? fmt::format("No estimate: it was stopped {}.\n", cause_of(asker.stop))
              : "No estimate: this is open-ended, far beyond what samples can show, or not made "
                "of searches.\n";
      continue;
    }
    const auto& [range, rate] = *found;
    const auto whole = [&](double nodes) {
      return static_cast<std::uint64_t>(std::min(nodes, kMostNodes));
    };
    sheet.rows.push_back({task->command_line, whole(range.least), whole(range.most),
                          range.least / rate / kHour, range.most / rate / kHour});
    prose += range.most == 0
                 ? "The store has the answer.\n"
                 : fmt::format("From {:.2g} to {:.2g} nodes: {} to {} on one core.\n", range.least,
                               range.most, report::duration_text(range.least / rate),
                               report::duration_text(range.most / rate));
  }
  output.is_prose() ? output.write(prose) : output.write(sheet);
  return all ? ExitCode::done : ExitCode::unknown;
}

}  // namespace firstmove::cli
