#include <array>

#include "cli/batch/solve_batch.h"
#include "cli/commands/commands.h"
#include "cli/frame/solving.h"
#include "cli/inputs/batch_input.h"
#include "report/views/verdict_output.h"

namespace firstmove::cli {
namespace {

struct Solve final : SearchCommand {
  Solve() : SearchCommand("solve", "Who wins, and by which move", kFormatsWithPictures) {
    position.add(options);
    answer.add_exact(options);
    answer.add_all_moves(options);
    position.add_batch(options);
    position.add_shard(options);
    answer.add_main_line(options).excludes = {"--batch"};
    add_search();
    guide.add_forecast(options);
    search.add_estimate(options);
  }

  [[nodiscard]] Pictures pictures() const override {
    return answer.all_moves && !position.batch ? Pictures::allowed : Pictures::refused;
  }

  [[nodiscard]] std::string own_words() const override {
    const auto [index, count] = position.shard;
    return count > 1 ? fmt::format(" --shard {}/{}", index, count) : "";
  }

  [[nodiscard]] NamedInput own_input() const override {
    return position.batch ? NamedInput({"batch", *position.batch}) : std::nullopt;
  }

  [[nodiscard]] Workload workload(const Game& game, StopToken asker) const override {
    std::vector<Position> positions;
    const auto add = [&](const Position& each) {
      std::ranges::move(positions_to_ask(game, each, answer.all_moves), back_inserter(positions));
    };
    if (position.batch) {
      for (BatchInput input(game, position, files.get()); !input.ended() && !asker.requested();) {
        const std::optional<input::PositionRow> item = input.next(jobs::kPatience);
        if (item && item->game) return std::nullopt;
        if (item && !item->error) add(item->line.position);
      }
    } else {
      add(root_in(game).position);
    }
    return positions;
  }

  ExitCode work(jobs::WorkerPool& pool) override {
    if (position.batch) return solve_batch(*this, pool);
    const auto game = make_game(position.game);
    const Line line = root_in(*game);
    const Output output = open_output();

    Solving solving(*game, *this, pool);
    analysis::Verdict verdict = solving.search_from(line, answer.all_moves, [&](Oracle& oracle) {
      analysis::Verdict found =
          answer.all_moves
              ? analysis::judge_all_moves(*game, oracle, line, answer.precision)
              : analysis::make_verdict(
                    *game, line, analysis::ask(*game, oracle, line.position, answer.precision));
      if (wants_main_line(*game, answer, output))
        analysis::add_main_line(*game, oracle, found, answer.precision);
      return found;
    });
    solving.stamp(verdict);
    verdict.training = solving.progress().training;
    solving.add_forecasts(std::array{&verdict});
    return solving.conclude(output, verdict.all_known(answer.precision), [&](report::Style style) {
      return report::write_verdict(
          *game, verdict, style,
          {.results = answer.all_moves, .scores = answer.precision == Precision::exact});
    });
  }
};

}  // namespace

std::unique_ptr<Command> solve_command() { return std::make_unique<Solve>(); }

}  // namespace firstmove::cli
