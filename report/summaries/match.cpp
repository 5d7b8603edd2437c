#include "report/summaries/match.h"

#include <fmt/core.h>

#include <vector>

#include "report/formats/document.h"
#include "report/formats/json.h"
#include "report/formats/phrases.h"

namespace firstmove::report {
namespace {

Sheet sheet_of(const Game& game, const analysis::Match& match, bool for_people) {
  Sheet sheet{{"as", "games", "wins", "draws", "losses", "score"}};
  if (for_people) {
    sheet.names.emplace_back("95% interval");
  } else {
    sheet.names.insert(sheet.names.end(), {"low", "high"});
  }
  const auto name = [&](Side side) { return for_people ? side_name(game, side) : name_of(side); };
  for (const auto& [part, record] : {std::pair(name(Side::first), match.records[0]),
                                     {name(Side::second), match.records[1]},
                                     {"both", match.total()}}) {
    if (record.games() == 0) continue;
    const auto [low, high] = record.interval();
    std::vector<Sheet::Cell>& row = sheet.rows.emplace_back();
    row = {std::string(part), record.games(), record.wins, record.draws, record.losses};
    if (for_people) {
      row.emplace_back(fmt::format("{:.1f}%", 100 * record.score()));
      row.emplace_back(fmt::format("{:.1f}% to {:.1f}%", 100 * low, 100 * high));
    } else {
      row.insert(row.end(), {record.score(), low, high});
    }
  }
  return sheet;
}

std::string match_json(const Game& game, const analysis::Match& match) {
  Json players;
  for (std::size_t player = 0; player < 2; ++player) {
    players.push_back({{"name", match.players.at(player)},
                       {"seconds", rounded(match.seconds.at(player), 3)},
                       {"forfeits", match.forfeits.at(player)},
                       {"guesses", match.guesses.at(player)}});
  }
  return json_line({{"game", game.name()},
                    {"players", players},
                    {"games", match.total().games()},
                    {"results", json_of(sheet_of(game, match, false))}});
}

}  // namespace

std::string write_match(const Game& game, const analysis::Match& match, Format format) {
  if (format == Format::json) return match_json(game, match);
  if (format == Format::csv) return write_sheet(sheet_of(game, match, false), format);
  const auto& [one, two] = match.players;
  Document document({format});
  document.line(fmt::format("{}: the results of {} against {}.", game.title(), one, two));
  document.blank_line().table(sheet_of(game, match, true)).blank_line();
  document.paragraph(fmt::format("A draw counts half. {} thought for {} in all, and {} for {}.",
                                 one, duration_text(match.seconds[0]), two,
                                 duration_text(match.seconds[1])));
  for (std::size_t player = 0; player < 2; ++player) {
    if (match.guesses.at(player) != 0) {
      document.paragraph(fmt::format("{} found no proof in time in {}, and guessed.",
                                     match.players.at(player),
                                     counted(match.guesses.at(player), "turn")));
    }
    if (match.forfeits.at(player) == 0) continue;
    document.paragraph(fmt::format("{} lost {} by an illegal turn, or by giving none.",
                                   match.players.at(player), match.forfeits.at(player)));
  }
  return document.take();
}

}  // namespace firstmove::report
