#include "cli/commands/commands.h"
#include "cli/frame/solving.h"
#include "cli/inputs/batch_input.h"

namespace firstmove::cli {
namespace {

constexpr std::size_t kMostPositions = 1'000'000;

/// It asks one question of each position, where `solve` may ask two. The parts of `split` use it.
struct Decide final : SearchCommand {
  std::optional<Side> side;
  std::string at_least = "win";

  Decide() : SearchCommand("decide", "Whether one side wins, or at least draws") {
    position.add(options);
    position.add_batch(options);
    options.side("--side", "The side (default: the one that moves)", side);
    options.choice("--at-least", "win|draw", "What it must reach (default: win)", at_least);
    add_search();
    options.flag("--train", "Go on training the guide of --guide FILE", guide.train_on).needs = {
        "--guide"};
  }

  [[nodiscard]] NamedInput own_input() const override {
    return position.batch ? NamedInput({"batch", *position.batch}) : std::nullopt;
  }

  [[nodiscard]] std::string own_words() const override {
    return fmt::format("{}{} --at-least {}", side ? " --side " : "", side ? name_of(*side) : "",
                       at_least);
  }

  void check(const Game& /*game*/) const override {
    if (at_least != "win" && at_least != "draw")
      throw InputError(fmt::format("--at-least takes win or draw, not '{}'", at_least));
  }

  [[nodiscard]] std::vector<Line> lines_in(const Game& game) const {
    if (!position.batch) return {root_in(game)};
    std::vector<Line> lines;
    const auto add = [&](Line line) {
      if (lines.size() == kMostPositions) {
        throw InputError(
            fmt::format("decide takes at most {} positions", report::grouped(kMostPositions)));
      }
      lines.push_back(std::move(line));
    };
    for_each_line(game, *position.batch, position.notation, files.get(), add, position.input);
    return lines;
  }

  ExitCode work(jobs::WorkerPool& pool) override {
    const auto game = make_game(position.game);
    check(*game);
    if (position.batch && search.time_limit) stop_after(*search.time_limit);
    const std::vector<Line> lines = lines_in(*game);
    const Output output = open_output();
    const Score aim = at_least == "win" || !game->traits().draws ? kSlowestWin : kDraw;
    const auto side_in = [&](const Line& line) {
      return side.value_or(game->to_move(line.position));
    };
    const auto turn_in = [&](const Line& line) {
      return side_in(line) == game->to_move(line.position) ? Turn::stays : Turn::passes;
    };
    std::vector<Question> questions;
    questions.reserve(lines.size());
    for (const Line& line : lines)
      questions.push_back({line.position, child_threshold(turn_in(line), aim)});

    Solving solving(*game, *this, pool);
    const std::vector<Answer> answers =
        solving.search([&](jobs::Session& session) { return session.decide(questions); });
    report::Sheet sheet{{"moves", "side", "at_least", "answer", "nodes"}};
    bool complete = true;
    for (std::size_t row = 0; row < lines.size(); ++row) {
      const Interval score = across(turn_in(lines[row]), answers[row].fact.bounds);
      const char* const reached = score.lo >= aim ? "yes" : "no";
      complete = complete && score.settles(aim);
      sheet.rows.push_back({lines[row].moves, std::string(name_of(side_in(lines[row]))), at_least,
                            score.settles(aim) ? reached : "unknown", answers[row].nodes});
    }
    solving.finish();
    output.write(sheet);
    if (!complete) solving.explain_stop();
    return complete ? ExitCode::done : ExitCode::unknown;
  }
};

}  // namespace

std::unique_ptr<Command> decide_command() { return std::make_unique<Decide>(); }

}  // namespace firstmove::cli
