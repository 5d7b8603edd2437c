#include "cli/commands/commands.h"
#include "cli/frame/survey_command.h"
#include "cli/inputs/batch_input.h"
#include "cli/job_file/parts.h"

namespace firstmove::cli {
namespace {

constexpr std::size_t kMostParts = 4096;
/// More leaves make the parts more equal, but rest on more bets.
constexpr std::size_t kLeavesInAPart = 3;

struct SplitUp final : SurveyCommand {
  std::size_t count = 0;

  SplitUp() : SurveyCommand("split", "Cut what is left of a position into job files") {
    options.find("--out")->type = "DIR";
    options.find("--out")->help = "A new folder for the parts (required)";
    options.find("--format")->help = "Of the report (default: text)";
    options.count("--parts", "N", "How many", count, 1, kMostParts).required = true;
    store.always_written = true;
    writes_own_file = true;
  }

  [[nodiscard]] std::vector<std::string> hints_in(const Game& game) const {
    std::vector<std::string> hints;
    if (!guide.hints) return hints;
    if (!std::filesystem::is_regular_file(*guide.hints))
      throw InputError("the parts need a copy of the hints, so --hints must name a plain file");
    for_each_line(game, *guide.hints, guide.notation_of_hints, files.get(),
                  [&](Line line) { hints.push_back(std::move(line.moves)); });
    return hints;
  }

  ExitCode work(jobs::WorkerPool& pool) override {
    const auto game = make_game(position.game);
    const Line line = root_in(*game);
    check_outline(*game, line);
    if (game->open_ended(line.position))
      throw InputError("this question is open-ended, so there is no expected proof to cut up");
    if (store.no_db) throw InputError("the store keeps the way to the parts, so split needs one");
    if (store.trust_imports) throw InputError("the parts cannot rest on imported facts");
    if (out.paths.empty()) throw InputError("the parts need a folder: give --out DIR");
    const std::filesystem::path folder = out.paths.front();
    protect_store(store.folder());
    files->add_output("--out", folder);
    check_room_for_parts(folder);
    const Output output({.format = out.format}, *files, pictures());
    std::vector<std::string> hints = hints_in(*game);

    Solving solving(*game, *this, pool);
    const jobs::Survey found = solving.search([&](jobs::Session& session) {
      return session.survey(line.position, search.effort_in(*game), kLeavesInAPart * count,
                            1 / static_cast<double>(count));
    });
    solving.finish();
    if (pool.should_stop(stop)) {
      remark(fmt::format("stopped {}, so no parts are written", cause_of(stop)));
      return ExitCode::unknown;
    }
    const Parts parts{*game,
                      line,
                      found.outline,
                      cut_up(found.outline, count),
                      pool.guide(),
                      guide.automatic(),
                      std::move(hints),
                      guide.seed,
                      search.setup.engine};
    if (parts.leaves.empty()) {
      remark(fmt::format("nothing is left to cut up: the store '{}' has the answer",
                         store.folder().string()));
      output.write(report::Sheet{{"part", "job", "leaves", "share"}});
      return ExitCode::done;
    }
    output.write(write_parts(parts, folder));
    if (parts.leaves.size() < count)
      remark(fmt::format("what is left makes only {} of the {} parts", parts.leaves.size(), count));
    if (search.quiet) return ExitCode::done;
    remark(
        fmt::format("run each part in '{0}' or a copy of it, then `db merge {0}/part-*.db --db "
                    "{1}`, and then solve with that store",
                    folder.string(), store.folder().string()));
    return ExitCode::done;
  }
};

}  // namespace

std::unique_ptr<Command> split_command() { return std::make_unique<SplitUp>(); }

}  // namespace firstmove::cli
