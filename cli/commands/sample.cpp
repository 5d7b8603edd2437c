#include "solver/sample.h"

#include <array>
#include <deque>

#include "cli/commands/commands.h"
#include "cli/inputs/book_input.h"
#include "input/text/text.h"
#include "jobs/cluster/clock.h"
#include "report/formats/json.h"
#include "report/formats/phrases.h"
#include "solver/sample_filter.h"
#include "solver/search_oracle.h"

namespace firstmove::cli {
namespace {

using report::Format;

constexpr std::array<std::string_view, 3> kResults{"win", "draw", "loss"};

std::vector<Result> parse_results(const std::string& word) {
  const std::string list = input::in_lower_case(word);
  std::vector<Result> results;
  for (const std::string_view name : input::split(list, ',')) {
    const auto* const found = std::ranges::find(kResults, input::trimmed(name));
    if (found == kResults.end())
      throw InputError(
          fmt::format("--result takes win, draw, loss or a list of them, not '{}'", word));
    const auto result = static_cast<Result>(found - kResults.begin());
    if (std::ranges::count(results, result) == 0) results.push_back(result);
  }
  return results;
}

struct Picked {
  Line line;
  std::optional<SampleLabel> label{};
};

/// Draws positions until one passes a filter.
class Picker {
 public:
  Picker(const Game& game, DistinctSampler& sampler, SampleFilter filter, storage::Books books,
         std::optional<double> seconds)
      : game_(game),
        sampler_(sampler),
        filter_(std::move(filter)),
        books_(std::move(books)),
        seconds_(seconds) {}

  /// Of any result that the filter allows, or of this one. Nothing, if many attempts find none.
  std::optional<Picked> next(std::optional<Result> wanted) {
    constexpr int kAttempts = 20'000;
    constexpr std::size_t kMostSpare = 10'000;
    if (wanted && !spare_for(*wanted).empty()) {
      Picked picked = std::move(spare_for(*wanted).front());
      spare_for(*wanted).pop_front();
      return picked;
    }
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      std::optional<Line> line = sampler_.next();
      if (!line) break;
      std::optional<SampleLabel> label = label_of(line->position);
      if (!label) continue;
      const Result result = label->result;
      Picked picked{*std::move(line), std::move(label)};
      if (!wanted || result == wanted) return picked;
      if (spare_for(result).size() < kMostSpare) spare_for(result).push_back(std::move(picked));
    }
    return std::nullopt;
  }

 private:
  std::deque<Picked>& spare_for(Result result) {
    return spare_.at(static_cast<std::size_t>(result));
  }

  std::optional<SampleLabel> label_of(const Position& position) {
    StopToken stop;
    if (seconds_) stop = stop.until(jobs::Clock::now() + jobs::duration_of(*seconds_));
    SearchOracle oracle(
        game_, {&searcher_, 1}, [&](const Position& folded) { return books_.find(folded); }, stop);
    return apply(filter_, game_, oracle, position);
  }

  const Game& game_;
  DistinctSampler& sampler_;
  SampleFilter filter_;
  storage::Books books_;
  std::optional<double> seconds_;
  std::unique_ptr<Solver> solver_ = game_.make_solver({});
  std::unique_ptr<Searcher> searcher_ = solver_->make_searcher();
  /// By result: the positions that were found while another result was wanted.
  std::array<std::deque<Picked>, kResults.size()> spare_;
};

struct Sample final : Command {
  std::string game_name;
  std::uint64_t count = 0;
  std::string plies = "8..16";
  std::uint64_t seed = 1;
  SampleFilter filter;
  bool balanced = false;
  std::optional<double> seconds;

  Sample() : Command("sample", "Distinct, seeded random positions, and puzzles") {
    options.text("GAME", "", kGameHelp, game_name).required = true;
    options.count("--count", "N", "How many", count, 0).required = true;
    options.text("--plies", "A..B", "How long (default: 8..16)", plies);
    options.count("--seed", "S", "The same seed gives the same positions (default: 1)", seed, 0);
    options.add({"--result", "LIST", "For the side to move: win, draw, loss, or as win,draw",
                 [this](const std::string& word) { filter.results = parse_results(word); }});
    add_range("--distance", "The plies to the end, with perfect play", filter.distance);
    add_range("--winning-moves", "How many moves win", filter.winning_moves);
    options.flag("--balanced", "Each result equally often", balanced);
    options.seconds("--time-limit", "Skip a position that takes longer to judge", seconds);
    book.add(options);
  }

  void add_range(const char* option, const char* help, std::optional<SampleFilter::Range>& range) {
    options.add({option, "A..B", help,
                 [option, &range](const std::string& word) { range = parse_range(option, word); }});
  }

  [[nodiscard]] bool picks() const {
    return balanced || !filter.results.empty() || filter.distance || filter.winning_moves;
  }

  /// Fills in the filter's results, and refuses a filter that nothing can pass.
  void complete_filter(const Game& game) {
    if (filter.distance && !game.plies_left(game.start(), kDraw))
      throw InputError(fmt::format("{} has no distances, only a winner", game.title()));
    const bool must_win = filter.winning_moves && filter.winning_moves->first > 0;
    const auto impossible = [&](Result result) {
      if (result == Result::win) return filter.winning_moves && filter.winning_moves->second == 0;
      return must_win || (result == Result::draw && !game.traits().draws);
    };
    if (const auto bad = std::ranges::find_if(filter.results, impossible);
        bad != filter.results.end()) {
      throw InputError(fmt::format("no position of {} is a {}{}", game.title(),
                                   kResults.at(static_cast<std::size_t>(*bad)),
                                   filter.winning_moves ? " with that many winning moves" : ""));
    }
    if (filter.results.empty()) filter.results = {Result::win, Result::draw, Result::loss};
    std::erase_if(filter.results, impossible);
    if (!seconds && (game.open_ended(game.start()) || game.traits().repeats)) {
      throw InputError(
          fmt::format("a search in {} may never end, so give --time-limit", game.title()));
    }
  }

  [[nodiscard]] std::vector<std::string> columns() const {
    std::vector<std::string> names{"moves"};
    if (picks()) names.emplace_back("result");
    if (filter.distance) names.emplace_back("distance");
    if (filter.winning_moves) names.emplace_back("winning_moves");
    return names;
  }

  /// Text has the moves alone, so that it is a plain batch.
  void put(std::string& text, Format format, const Game& game, const Picked& picked) const {
    const std::string& moves = picked.line.moves;
    report::Json object{{"game", game.name()}, {"moves", moves}};
    std::vector<std::string> cells{moves.empty() ? "-" : moves};
    if (picked.label && format != Format::text) {
      const SampleLabel& label = *picked.label;
      object["result"] = cells.emplace_back(kResults.at(static_cast<std::size_t>(label.result)));
      if (label.distance) {
        object["distance"] = *label.distance;
        cells.push_back(std::to_string(*label.distance));
      }
      if (filter.winning_moves) {
        report::Json& list = object["winning_moves"] = report::Json::array();
        for (const Move move : label.winning_moves) list.push_back(game.move_text(move));
        cells.push_back(report::moves_cell(game, label.winning_moves));
      }
    }
    if (format == Format::json) {
      text += report::json_line(object);
    } else {
      report::put_row(text, format, cells);
    }
  }

  ExitCode run(jobs::WorkerPool& /*pool*/) override {
    constexpr std::size_t kLarge = std::size_t{1} << 16U;
    const auto game = make_game(definition_of(game_name));
    const auto [least, most] = parse_range("--plies", plies);
    DistinctSampler sampler(*game, seed, least, most);
    std::optional<Picker> picker;
    if (picks()) {
      complete_filter(*game);
      picker.emplace(*game, sampler, filter, open_books(*this, game->name()), seconds);
    }
    const auto next = [&](std::uint64_t number) -> std::optional<Picked> {
      if (picker) {
        const Result due = filter.results[number % filter.results.size()];
        return picker->next(balanced ? std::optional(due) : std::nullopt);
      }
      std::optional<Line> line = sampler.next();
      return line ? std::optional(Picked{*std::move(line)}) : std::nullopt;
    };

    const Output output = open_output();
    const Format format = output.style().format;
    std::string text;
    if (format == Format::csv || format == Format::md) report::put_header(text, format, columns());
    for (std::uint64_t made = 0; made < count; ++made) {
      const std::optional<Picked> picked = next(made);
      if (!picked) {
        output.write(text);
        throw InputError(fmt::format(
            "random games lead to only {} distinct positions{}: ask for fewer, or for other plies",
            made, picker ? " of that kind" : ""));
      }
      put(text, format, *game, *picked);
      if (picker || text.size() >= kLarge) output.write(std::exchange(text, {}));
    }
    output.write(text);
    if (sampler.gave_images()) remark("there are so few positions that some are images of others");
    return ExitCode::done;
  }
};

}  // namespace

std::unique_ptr<Command> sample_command() { return std::make_unique<Sample>(); }

}  // namespace firstmove::cli
