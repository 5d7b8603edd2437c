#include "solver/sample.h"

#include <array>

#include "cli/commands/commands.h"
#include "report/formats/json.h"

namespace firstmove::cli {
namespace {

struct Sample final : Command {
  std::string game_name;
  std::uint64_t count = 0;
  std::string plies = "8..16";
  std::uint64_t seed = 1;

  Sample() : Command("sample", "Distinct, seeded random positions") {
    options.text("GAME", "", kGameHelp, game_name).required = true;
    options.count("--count", "N", "How many", count, 0).required = true;
    options.text("--plies", "A..B", "How long (default: 8..16)", plies);
    options.count("--seed", "S", "The same seed gives the same positions (default: 1)", seed, 0);
  }

  ExitCode run(jobs::WorkerPool& /*pool*/) override {
    using report::Format;
    constexpr std::size_t kLarge = std::size_t{1} << 16U;
    const auto game = make_game(definition_of(game_name));
    const auto [least, most] = parse_ply_range(plies);
    const Output output = open_output();
    const Format format = output.style().format;

    DistinctSampler sampler(*game, seed, least, most);
    std::string text;
    if (format == Format::csv || format == Format::md) {
      report::put_header(text, format, std::array<std::string, 1>{"moves"});
    }
    for (std::uint64_t made = 0; made < count; ++made) {
      const std::optional<Line> line = sampler.next();
      if (!line) {
        output.write(text);
        throw InputError(fmt::format(
            "random games lead to only {} distinct positions: ask for fewer, or for other plies",
            made));
      }
      const std::string& moves = line->moves;
      if (format == Format::json) {
        text += report::json_line({{"game", game->name()}, {"moves", moves}});
      } else {
        report::put_row(text, format, std::array{moves.empty() ? "-" : moves});
      }
      if (text.size() >= kLarge) output.write(std::exchange(text, {}));
    }
    output.write(text);
    if (sampler.gave_images()) remark("there are so few positions that some are images of others");
    return ExitCode::done;
  }
};

}  // namespace

std::unique_ptr<Command> sample_command() { return std::make_unique<Sample>(); }

}  // namespace firstmove::cli
