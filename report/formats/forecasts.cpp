#include "report/formats/forecasts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "report/formats/phrases.h"

namespace firstmove::report {
namespace {

/// The chances of first, draw and second, rounded so that they still add up to 1.
std::array<double, 3> chances_of(const Forecast& forecast) {
  constexpr double kParts = 1000;
  const double first = std::round(kParts * forecast.first);
  const double not_second = std::round(kParts * (forecast.first + forecast.draw));
  return {first / kParts, (not_second - first) / kParts, (kParts - not_second) / kParts};
}

/// A guess is never shown as certain.
std::string percent(double chance) {
  if (chance > 0.99) return ">99%";
  return chance > 0 && chance < 0.01 ? "<1%" : fmt::format("{:.0f}%", 100 * chance);
}

}  // namespace

void put_json_forecast(std::string& out, const Game& game,
                       const std::optional<Forecast>& forecast) {
  if (!forecast) return;
  const auto [first, draw, second] = chances_of(*forecast);
  out += fmt::format(R"(,"forecast":{{"first":{},"draw":{},"second":{})", first, draw, second);
  if (forecast->move) put_json_string(out += R"(,"move":)", game.move_text(*forecast->move));
  out += '}';
}

void fill_forecast(std::span<std::string> cells, const Game& game,
                   const std::optional<Forecast>& forecast) {
  if (!forecast) return;
  std::size_t at = 0;
  for (const double chance : chances_of(*forecast)) cells[at++] = fmt::format("{}", chance);
  if (forecast->move) cells[at] = game.move_text(*forecast->move);
}

std::optional<Forecast> move_forecast(const analysis::Verdict& verdict, std::size_t index) {
  return index < verdict.move_forecasts.size() ? verdict.move_forecasts[index] : std::nullopt;
}

std::string move_forecasts_cell(const Game& game, const analysis::Verdict& verdict) {
  std::string cell;
  for (std::size_t at = 0; at < verdict.move_forecasts.size(); ++at) {
    const std::optional<Forecast>& forecast = verdict.move_forecasts[at];
    if (!forecast) continue;
    cell +=
        fmt::format("{}{}:{}", cell.empty() ? "" : " ", game.move_text(verdict.results[at].move),
                    fmt::join(chances_of(*forecast), ":"));
  }
  return cell;
}

std::string forecast_in_words(const Game& game, const std::optional<Forecast>& forecast) {
  if (!forecast) return "";
  std::string words = fmt::format("A guess, not a proof: {} wins {}, ", the_side(game, Side::first),
                                  percent(forecast->first));
  if (game.traits().draws) words += fmt::format("a draw {}, ", percent(forecast->draw));
  words += fmt::format("{} wins {}.", the_side(game, Side::second), percent(forecast->second));
  if (forecast->move) words += fmt::format(" Likeliest move: {}.", game.move_text(*forecast->move));
  return words;
}

std::string short_forecast(const Game& game, const std::optional<Forecast>& forecast) {
  if (!forecast) return "";
  if (forecast->draw > std::max(forecast->first, forecast->second))
    return "a draw " + percent(forecast->draw);
  const bool first = forecast->first >= forecast->second;
  return fmt::format("{} wins {}", side_name(game, first ? Side::first : Side::second),
                     percent(first ? forecast->first : forecast->second));
}

void add_move_forecasts(Document& document, const Game& game, const analysis::Verdict& verdict) {
  constexpr std::size_t kMostShown = 20;
  std::vector<std::pair<Move, Forecast>> moves;
  for (std::size_t at = 0; const std::optional<Forecast>& forecast : verdict.move_forecasts) {
    if (forecast) moves.emplace_back(verdict.results[at].move, *forecast);
    ++at;
  }
  if (moves.empty()) return;
  std::ranges::stable_sort(moves, {}, [&](const auto& entry) {
    const double lead = entry.second.first - entry.second.second;
    return verdict.to_move == Side::first ? -lead : lead;
  });
  const bool draws = game.traits().draws;
  Sheet sheet{{"move", "first wins", "second wins"}};
  if (draws) sheet.names.insert(sheet.names.begin() + 2, "drawn");
  for (const auto& [move, forecast] : std::span(moves).first(std::min(kMostShown, moves.size()))) {
    auto& row = sheet.rows.emplace_back();
    row.emplace_back(game.move_text(move));
    row.emplace_back(percent(forecast.first));
    if (draws) row.emplace_back(percent(forecast.draw));
    row.emplace_back(percent(forecast.second));
  }
  document.line(
      moves.size() > kMostShown
          ? fmt::format("Guesses, not proofs, for the {} most promising unknown moves:", kMostShown)
          : "Guesses, not proofs, for the unknown moves:");
  document.blank_line().table(sheet);
}

}  // namespace firstmove::report
