#include <fmt/core.h>

#include <string>
#include <utility>

#include "analysis/explanation_output.h"
#include "cli/commands.h"
#include "cli/line_reader.h"
#include "cli/output.h"
#include "cli/solving.h"
#include "cli/stop_signal.h"
#include "solver/error.h"
#include "solver/registry.h"

namespace firstmove::cli {
namespace {

Interrupt interrupt_for(const Options& options) {
  return [&stop = catch_stop_signals(), start = jobs::Clock::now(), limit = options.time_limit] {
    return stop || (limit && jobs::seconds_since(start) >= *limit);
  };
}

std::string read_whole(const std::string& path, const Interrupt& interrupt) {
  constexpr std::size_t kLargest = kMebibyte;
  LineReader reader(path);
  std::string text;
  while (!reader.ended()) {
    if (const auto line = reader.next(std::chrono::milliseconds(100))) text.append(*line) += '\n';
    if (text.size() > kLargest)
      throw InputError(fmt::format("'{}' is too large for a pairing", path));
    if (interrupt()) throw InputError(fmt::format("stopped before the end of '{}'", path));
  }
  return text;
}

ExitCode check_pairing(const Game& game, const Line& line, const std::string& path,
                       const Interrupt& interrupt, Output& output) {
  const std::string text = read_whole(path, interrupt);
  Explanation check;
  try {
    check = game.explainer()->check_pairing(line.position, text, interrupt);
  } catch (const InputError& error) {
    throw InputError(fmt::format("the pairing '{}': {}", path, error.what()));
  }
  output.write(analysis::write_check(game, line, check, output.style()));
  if (check.outcome == Explanation::Outcome::unknown) return ExitCode::unknown;
  return check.outcome == Explanation::Outcome::holds ? ExitCode::done : ExitCode::check_failed;
}

}  // namespace

ExitCode explain(const Options& options, jobs::Crew& crew) {
  const auto game = make_game(options.setup.game);
  if (game->explainer() == nullptr) {
    throw InputError(fmt::format(
        "explain has no reasons for {}; it knows only Connect Four and Hex", game->title()));
  }
  if (options.pairing && !game->explainer()->checks_pairings()) {
    throw InputError(
        fmt::format("--pairing is for Hex, and cannot check a strategy for {}", game->name()));
  }
  const Line line = game->parse(options.moves, options.notation);
  Output output(options);
  const Interrupt interrupt = interrupt_for(options);
  if (options.pairing) return check_pairing(*game, line, *options.pairing, interrupt, output);

  Solving solving(*game, options, crew);
  solving.warn_if_out_of_reach(line.position);
  auto [verdict, explanation] = analysis::explain(*game, solving.session(), line, interrupt);
  verdict.nodes = solving.session().progress().nodes;
  verdict.seconds = solving.seconds();

  solving.finish();
  output.write(analysis::write_explanation(*game, verdict, explanation, output.style()));
  if (verdict.known(Precision::value)) {
    if (interrupt())
      remark("stopped early: the reason holds, but may be less tidy or less complete");
    return ExitCode::done;
  }
  solving.explain_stop();
  return ExitCode::unknown;
}

}  // namespace firstmove::cli
