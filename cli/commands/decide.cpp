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
    options.find("--time-limit")->help = "Stop and keep what is proven";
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

  [[nodiscard]] std::vector<input::PositionRow> rows_in(const Game& game) const {
    std::vector<input::PositionRow> rows;
    const auto add = [&](input::PositionRow row) {
      if (rows.size() == kMostPositions) {
        throw InputError(
            fmt::format("decide takes at most {} positions", report::grouped(kMostPositions)));
      }
      rows.push_back(std::move(row));
    };
    if (position.batch) {
      for_each_good_row(game, *position.batch, position.notation, files.get(), add, position.input);
    } else {
      add({0, root_in(game)});
    }
    return rows;
  }

  /// Adds each row's line, and its cells of the columns that the first row has.
  static void add_input(report::Sheet& sheet, const std::vector<input::PositionRow>& rows) {
    const input::OtherCells& first = rows.front().others;
    const input::Cells names = first.names ? *first.names : input::Cells{};
    sheet.names.emplace_back("line");
    for (const std::string& name : names)
      sheet.names.push_back(std::string(input::kInputPrefix) + name);
    for (std::size_t at = 0; at < rows.size(); ++at) {
      sheet.rows[at].emplace_back(std::uint64_t{rows[at].number});
      for (const std::string& name : names)
        sheet.rows[at].emplace_back(std::string(rows[at].others.cell(name)));
    }
  }

  ExitCode work(jobs::WorkerPool& pool) override {
    const auto game = make_game(position.game);
    check(*game);
    if (position.batch && search.time_limit) stop_after(*search.time_limit);
    const std::vector<input::PositionRow> rows = rows_in(*game);
    const Output output = open_output();
    const Score aim = at_least == "win" || !game->traits().draws ? kSlowestWin : kDraw;
    const auto side_in = [&](const Line& line) {
      return side.value_or(game->to_move(line.position));
    };
    const auto turn_in = [&](const Line& line) {
      return side_in(line) == game->to_move(line.position) ? Turn::stays : Turn::passes;
    };
    std::vector<Question> questions;
    questions.reserve(rows.size());
    for (const input::PositionRow& row : rows)
      questions.push_back({row.line.position, child_threshold(turn_in(row.line), aim)});

    Solving solving(*game, *this, pool);
    const std::vector<Answer> answers =
        solving.search([&](jobs::Session& session) { return session.decide(questions, true); });
    report::Sheet sheet{{"moves", "side", "at_least", "answer", "nodes"}};
    bool complete = true;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const Line& line = rows[row].line;
      const Interval score = across(turn_in(line), answers[row].fact.bounds);
      const char* const reached = score.lo >= aim ? "yes" : "no";
      complete = complete && score.settles(aim);
      sheet.rows.push_back({line.moves, std::string(name_of(side_in(line))), at_least,
                            score.settles(aim) ? reached : "unknown", answers[row].nodes});
    }
    if (position.batch) add_input(sheet, rows);
    solving.finish();
    output.write(sheet);
    if (!complete) solving.explain_stop();
    return complete ? ExitCode::done : ExitCode::unknown;
  }
};

}  // namespace

std::unique_ptr<Command> decide_command() { return std::make_unique<Decide>(); }

}  // namespace firstmove::cli
