#include "database/diff.h"

#include <array>
#include <utility>

#include "cli/commands/commands.h"

namespace firstmove::cli {
namespace {

using database::Difference;
using report::Format;

/// By Difference.
constexpr std::array kCounts{"same",          "only_here",      "only_there",
                             "narrower_here", "narrower_there", "conflicts"};

using Counts = std::array<std::uint64_t, kCounts.size()>;

constexpr std::array kRowNames{"game",    "moves",        "difference", "winner_here", "lo_here",
                               "hi_here", "winner_there", "lo_there",   "hi_there"};

/// The cells of a store that has no fact are empty, and JSON leaves them out.
void put_row(std::string& out, Format format, const Game& game,
             const database::ComparedPosition& compared) {
  const auto& [position, difference, here, there] = compared;
  std::vector<std::string> cells{game.name(), game.moves_to(position),
                                 difference == Difference::conflict
                                     ? "conflict"
                                     : kCounts.at(static_cast<std::size_t>(difference))};
  for (const std::optional<Interval>& bounds : {here, there}) {
    cells.emplace_back(bounds ? name_of(winner_of(*bounds, game.to_move(position))) : "");
    cells.push_back(bounds ? std::to_string(bounds->lo.value()) : "");
    cells.push_back(bounds ? std::to_string(bounds->hi.value()) : "");
  }
  if (format != Format::json) {
    if (format != Format::csv && cells[1].empty()) cells[1] = "-";
    report::put_row(out, format, cells);
    return;
  }
  report::put_json_string(out += R"({"moves":)", cells[1]);
  for (std::size_t at = 2; at < cells.size(); ++at) {
    const std::string_view name = kRowNames.at(at);
    const bool number = name.starts_with("lo") || name.starts_with("hi");
    if (!cells[at].empty())
      out += fmt::format(R"(,"{0}":{1}{2}{1})", name, number ? "" : "\"", cells[at]);
  }
  out += '}';
}

struct Diff final : Command {
  std::vector<std::string> others;
  bool rows = false;

  Diff() : Command("db diff", "What another store has, lacks or contradicts") {
    Option& other = options.list("OTHER", "", "The other store", others);
    other.required = true;
    other.length = 1;
    options.flag("--rows", "List each position in which they differ", rows);
    store.add(options);
  }

  ExitCode run(jobs::WorkerPool& /*pool*/) override {
    protect_store(others.front());
    const Output output = open_output();
    const Format format = output.style().format;
    const database::StoreDiff diff(store.folder(), others.front());
    report::Sheet sheet{{"game"}};
    sheet.names.insert(sheet.names.end(), kCounts.begin(), kCounts.end());
    std::uint64_t conflicts = 0;
    // The rows may be more than memory holds, so JSON's brackets are written around them.
    std::string text = format == Format::json ? "[" : "";
    if (rows && format != Format::json)
      put_header(text, format, std::vector<std::string>(kRowNames.begin(), kRowNames.end()));
    for (const std::string& game_name : diff.games()) {
      if (format == Format::json) {
        report::put_json_string(text += sheet.rows.empty() ? R"({"game":)" : R"(,{"game":)",
                                game_name);
        if (rows) text += R"(,"rows":[)";
      }
      const auto counts = compare(diff, *diff.game_named(game_name), output, text);
      conflicts += counts.back();
      sheet.rows.push_back({game_name});
      sheet.rows.back().insert(sheet.rows.back().end(), counts.begin(), counts.end());
      if (format != Format::json) continue;
      if (rows) text += ']';
      for (std::size_t at = 0; at < kCounts.size(); ++at)
        text += fmt::format(R"(,"{}":{})", kCounts.at(at), counts.at(at));
      text += '}';
    }
    if (format == Format::json) text += "]\n";
    if (output.is_prose() || (format == Format::csv && !rows))
      text += (rows ? "\n" : "") + write_sheet(sheet, format);
    output.write(text);
    if (conflicts == 0) return ExitCode::done;
    remark("the stores hold proofs that contradict each other, which means a bug or bad memory");
    return ExitCode::check_failed;
  }

  /// Appends the rows to `text`, and writes that when it is large.
  Counts compare(const database::StoreDiff& diff, const Game& game, const Output& output,
                 std::string& text) const {
    constexpr std::size_t kLarge = std::size_t{1} << 16U;
    Counts counts{};
    bool first = true;
    diff.compare(game, [&](const database::ComparedPosition& compared) {
      ++counts.at(static_cast<std::size_t>(compared.difference));
      if (!rows || compared.difference == Difference::same) return;
      if (output.style().format == Format::json && !std::exchange(first, false)) text += ',';
      put_row(text, output.style().format, game, compared);
      if (text.size() >= kLarge) output.write(std::exchange(text, {}));
    });
    return counts;
  }
};

}  // namespace

std::unique_ptr<Command> db_diff_command() { return std::make_unique<Diff>(); }

}  // namespace firstmove::cli
