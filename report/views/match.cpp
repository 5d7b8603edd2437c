#include "report/views/match.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "report/formats/document.h"
#include "report/formats/json.h"
#include "report/formats/phrases.h"

namespace firstmove::report {
namespace {

struct Part {
  /// For programs, and for people.
  std::string_view key;
  std::string_view title;
  Tally tally;
};

std::array<Part, 3> parts_of(const Game& game, const Match& match) {
  return {Part{"first", side_name(game, Side::first), match.tallies[0]},
          Part{"second", side_name(game, Side::second), match.tallies[1]},
          Part{"both", "both", match.total()}};
}

Sheet sheet_of(const Game& game, const Match& match, bool for_people) {
  Sheet sheet{{"as", "games", "wins", "draws", "losses", "score"}};
  if (for_people) {
    sheet.names.emplace_back("95% interval");
  } else {
    sheet.names.insert(sheet.names.end(), {"low", "high"});
  }
  for (const auto& [key, title, tally] : parts_of(game, match)) {
    if (tally.games() == 0) continue;
    const auto [low, high] = tally.interval();
    std::vector<Sheet::Cell>& row = sheet.rows.emplace_back();
    row = {std::string(for_people ? title : key), tally.games(), tally.wins, tally.draws,
           tally.losses};
    if (for_people) {
      row.emplace_back(fmt::format("{:.1f}%", 100 * tally.score()));
      row.emplace_back(fmt::format("{:.1f}% to {:.1f}%", 100 * low, 100 * high));
    } else {
      row.insert(row.end(), {tally.score(), low, high});
    }
  }
  return sheet;
}

std::string match_json(const Game& game, const Match& match) {
  Json players;
  for (std::size_t player = 0; player < 2; ++player) {
    players.push_back({{"name", match.players.at(player)},
                       {"seconds", rounded(match.seconds.at(player), 3)},
                       {"forfeits", match.forfeits.at(player)}});
  }
  return json_line({{"game", game.name()},
                    {"players", players},
                    {"games", match.total().games()},
                    {"results", json_of(sheet_of(game, match, false))}});
}

}  // namespace

double Tally::score() const {
  return (static_cast<double>(wins) + (static_cast<double>(draws) / 2)) /
         static_cast<double>(games());
}

std::pair<double, double> Tally::interval() const {
  constexpr double kZ = 1.96;
  const double spread = kZ * kZ / static_cast<double>(games());
  const double centre = (score() + (spread / 2)) / (1 + spread);
  const double half =
      std::sqrt((spread * score() * (1 - score())) + (spread * spread / 4)) / (1 + spread);
  return {std::max(0.0, centre - half), std::min(1.0, centre + half)};
}

void Match::add(Side side, Winner winner, std::array<double, 2> thinking, bool forfeited) {
  const auto own = static_cast<std::size_t>(side);
  Tally& tally = tallies.at(own);
  const bool won = winner == winner_for(side);
  if (winner == Winner::draw) {
    ++tally.draws;
  } else {
    ++(won ? tally.wins : tally.losses);
  }
  seconds[0] += thinking.at(own);
  seconds[1] += thinking.at(1 - own);
  if (forfeited) ++forfeits.at(won ? 1 : 0);
}

Tally Match::total() const {
  return {tallies[0].wins + tallies[1].wins, tallies[0].draws + tallies[1].draws,
          tallies[0].losses + tallies[1].losses};
}

std::string write_match(const Game& game, const Match& match, Format format) {
  if (format == Format::json) return match_json(game, match);
  if (format == Format::csv) return write_sheet(sheet_of(game, match, false), format);
  const auto& [one, two] = match.players;
  Document document({format});
  document.line(fmt::format("{}: the results of {} against {}.", game.name(), one, two));
  document.blank_line().table(sheet_of(game, match, true)).blank_line();
  document.paragraph(fmt::format("A draw counts half. {} thought for {} in all, and {} for {}.",
                                 one, duration_text(match.seconds[0]), two,
                                 duration_text(match.seconds[1])));
  for (std::size_t player = 0; player < 2; ++player) {
    if (match.forfeits.at(player) == 0) continue;
    document.paragraph(fmt::format("{} lost {} by an illegal turn, or by giving none.",
                                   match.players.at(player), match.forfeits.at(player)));
  }
  return document.take();
}

}  // namespace firstmove::report
