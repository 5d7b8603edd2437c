#include "solver/sample.h"

#include <fmt/core.h>

#include <array>
#include <string>
#include <utility>

#include "cli/commands/commands.h"
#include "cli/frame/output.h"
#include "cli/frame/values.h"
#include "report/formats/json.h"
#include "solver/core/error.h"
#include "solver/registry.h"

namespace firstmove::cli {

ExitCode sample(const Options& options) {
  using report::Format;
  constexpr std::size_t kLarge = std::size_t{1} << 16U;
  const auto game = make_game(options.setup.game);
  const auto [least, most] = parse_ply_range(options.ply_range);
  Output output(options);
  const Format format = output.style().format;

  DistinctSampler sampler(*game, options.seed, least, most);
  std::string text;
  if (format == Format::csv || format == Format::md) {
    report::put_header(text, format, std::array<std::string, 1>{"moves"});
  }
  for (std::uint64_t made = 0; made < options.count; ++made) {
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

}  // namespace firstmove::cli
