#include <limits>

#include "analysis/tally.h"
#include "cli/commands/commands.h"
#include "cli/frame/solving.h"
#include "cli/inputs/batch_input.h"
#include "report/views/joseki_output.h"

namespace firstmove::cli {
namespace {

using analysis::Defences;

constexpr int kUsualPlies = 8;
/// With its share of the largest output.
constexpr std::size_t kBytesPerNode = 600;

struct Joseki final : SearchCommand {
  std::optional<int> plies;
  std::string defences = "best";
  std::optional<Side> side;

  Joseki()
      : SearchCommand("joseki", "Every winning move, against chosen defences",
                      "text|json|csv|md|html|sgf|dot") {
    position.add(options);
    options.count("--plies", "N", "How far the tree goes (default: 8, or all of a file)", plies, 1,
                  kMostPlies);
    options.text("--defences", "best|longest|all|FILE",
                 "The one that leaves the fewest winning answers (default),\n"
                 "the longest, all, or the lines of a file",
                 defences);
    options.side("--side", "In a draw, whose moves to show (default: the mover's)", side);
    add_search();
    guide.add_forecast(options);
    search.add_estimate(options);
    store.always_written = true;
    grows_tree = true;
  }

  [[nodiscard]] std::string own_words() const override {
    return (plies ? " --plies " + std::to_string(*plies) : "") +
           (defences != "best" ? " --defences " + defences : "");
  }

  [[nodiscard]] NamedInput own_input() const override {
    if (defences == "best" || defences == "longest" || defences == "all") return std::nullopt;
    return std::pair("defences", defences);
  }

  void read_position() override {
    const bool zero_based = position.notation.zero_based;
    SearchCommand::read_position();
    // Reading a record or a board resets the notation.
    if (std::error_code none;
        zero_based && !position.notation.zero_based && std::filesystem::exists(defences, none))
      throw InputError("--zero-based cannot be for both a record or board and a file of defences");
  }

  [[nodiscard]] analysis::JosekiOptions tree_options(const Game& game, const Line& root) const {
    analysis::JosekiOptions plan{.plies = plies.value_or(kUsualPlies),
                                 .side = side,
                                 .room = room_for_results(search) / kBytesPerNode};
    if (defences == "longest") plan.defences = Defences::longest;
    if (defences == "all") plan.defences = Defences::all;
    if (defences == "all" && analysis::is_boundless(game, root.position)) {
      throw InputError(
          "on so open a board there are too many defences for --defences all; list some in a file");
    }
    if (!own_input()) return plan;

    std::error_code error;
    if (defences != "-" && !std::filesystem::exists(defences, error)) {
      throw InputError(fmt::format(
          "--defences takes best, longest, all or a file, and there is no '{}'", defences));
    }
    plan.defences = Defences::listed;
    plan.plies = plies.value_or(std::numeric_limits<int>::max());
    for_each_good_row(game, defences, position.notation, files.get(), [&](input::PositionRow row) {
      plan.lines.push_back(std::move(row.line));
      plan.names.push_back(row.others.name());
    });
    if (analysis::Repertoire(game, plan.lines).moves_from(root.position).empty()) {
      throw InputError(fmt::format(
          "no line of '{}' goes on from this position; each must be a game from the start",
          defences));
    }
    return plan;
  }

  ExitCode work(jobs::WorkerPool& pool) override {
    const auto game = make_game(position.game);
    const Line root = root_in(*game);
    const Output output = open_output();
    analysis::JosekiOptions plan = tree_options(*game, root);

    Solving solving(*game, *this, pool);
    if (guide.forecast) plan.forecast = std::bind_front(&Solving::add_forecasts, &solving);
    analysis::Joseki tree = solving.search_from(root, false, [&](Oracle& oracle) {
      return analysis::make_joseki(*game, oracle, root, plan);
    });
    tree.work = solving.progress().nodes;
    tree.seconds = solving.seconds();
    tree.imported = store.trust_imports;
    return solving.conclude(output, tree.complete(), [&](report::Style style) {
      return report::write_joseki(*game, tree, style);
    });
  }
};

}  // namespace

std::unique_ptr<Command> joseki_command() { return std::make_unique<Joseki>(); }

}  // namespace firstmove::cli
