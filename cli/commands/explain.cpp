#include "cli/commands/commands.h"
#include "cli/frame/solving.h"
#include "input/text/text.h"
#include "io/input_file.h"
#include "report/views/explanation_output.h"

namespace firstmove::cli {
namespace {

ExitCode check_pairing(const Game& game, const Line& line, const std::string& path,
                       const Command& command, const Output& output) {
  const std::string bytes = io::read_file(path, command.files.get(), kMebibyte);
  Explanation check;
  try {
    check = game.explainer()->check_pairing(line.position, input::decoded(bytes), command.stop);
  } catch (const InputError& error) {
    throw InputError(fmt::format("the pairing '{}': {}", path, error.what()));
  }
  output.write([&](report::Style style) { return report::write_check(game, line, check, style); });
  if (check.outcome == Explanation::Outcome::unknown) {
    if (command.stop.requested()) remark(fmt::format("stopped {}", cause_of(command.stop)));
    return ExitCode::unknown;
  }
  return check.outcome == Explanation::Outcome::holds ? ExitCode::done : ExitCode::check_failed;
}

struct Explain final : SearchCommand {
  std::optional<std::string> pairing;

  Explain() : SearchCommand("explain", "Why a position is won or drawn", "text|json|csv|md|svg") {
    position.add(options);
    options.text("--pairing", "FILE",
                 "Check a Hex pairing strategy instead: a pair of cells a line", pairing);
    add_search();
  }

  [[nodiscard]] NamedInput own_input() const override {
    return pairing ? NamedInput({"pairing", *pairing}) : std::nullopt;
  }

  ExitCode work(jobs::WorkerPool& pool) override {
    const auto game = make_game(position.game);
    if (game->explainer() == nullptr) {
      throw InputError(fmt::format(
          "explain has no reasons for {}; it knows only Connect Four and Hex", game->title()));
    }
    if (pairing && !game->explainer()->checks_pairings()) {
      throw InputError(
          fmt::format("--pairing is for Hex, and cannot check a strategy for {}", game->name()));
    }
    const Line line = root_in(*game);
    const Output output = open_output();
    if (pairing) return check_pairing(*game, line, *pairing, *this, output);

    Solving solving(*game, *this, pool);
    analysis::Explained explained = solving.search_from(
        line, false, [&](Oracle& oracle) { return analysis::explain(*game, oracle, line, stop); });
    analysis::Verdict& verdict = explained.verdict;
    solving.stamp(verdict);
    const bool known = verdict.known(Precision::value);
    const ExitCode code = solving.conclude(output, known, [&](report::Style style) {
      return report::write_explanation(*game, verdict, explained.explanation, style);
    });
    if (known && stop.requested())
      remark("stopped early: the reason holds, but may be less tidy or less complete");
    return code;
  }
};

}  // namespace

std::unique_ptr<Command> explain_command() { return std::make_unique<Explain>(); }

}  // namespace firstmove::cli
