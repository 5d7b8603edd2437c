#include "cli/inputs/guide_input.h"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "analysis/steps.h"
#include "cli/inputs/batch_input.h"
#include "jobs/guide/guide_files.h"
#include "report/formats/format.h"
#include "solver/core/error.h"

namespace firstmove::cli {

proto::LabelledGuide read_any_guide(const std::string& path, io::CommandFiles* files) {
  if (std::error_code none; !std::filesystem::exists(path, none))
    throw InputError(fmt::format("--guide takes auto, off or a file, and there is no '{}'", path));
  return jobs::read_guide(path, files);
}

GuidePtr read_given_guide(const Game& game, const GuideOptions& options, io::CommandFiles* files) {
  if (!options.file) return nullptr;
  // If the game takes no guide at all, that is the cause to name.
  proto::model_of(game);
  return jobs::checked_guide(game, read_any_guide(*options.file, files), *options.file);
}

std::vector<workers::Hint> read_hints(const Game& game, const GuideOptions& options,
                                      io::CommandFiles* files) {
  std::vector<workers::Hint> hints;
  if (!options.hints) return hints;
  std::set<std::pair<std::string, Move>> seen;
  std::size_t moves = 0;
  for_each_line(game, *options.hints, options.notation_of_hints, files, [&](const Line& line) {
    const std::vector<Line> steps = analysis::steps_of(game, line);
    moves += steps.size() - 1;
    if (moves > kMostHintedMoves) {
      throw InputError(fmt::format("'{}' has more than {} moves, which is the most for --hints",
                                   *options.hints, report::grouped(kMostHintedMoves)));
    }
    for (std::size_t at = 0; at + 1 < steps.size(); ++at) {
      const std::optional<Move> move = analysis::move_between(game, steps[at], steps[at + 1]);
      if (move && seen.emplace(steps[at].position.bytes, *move).second)
        hints.push_back({steps[at].position, *move});
    }
  });
  return hints;
}

}  // namespace firstmove::cli
