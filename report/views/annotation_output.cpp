#include "report/views/annotation_output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <vector>

#include "analysis/steps.h"
#include "report/formats/document.h"
#include "report/formats/forecasts.h"
#include "report/formats/phrases.h"
#include "report/formats/sgf.h"

namespace firstmove::report {
namespace {

using Cells = std::vector<std::string>;

constexpr std::string_view kSwapRule =
    "The opening is judged under the swap rule, by which the second player can always win.";

/// One move, with the positions on both sides of it.
struct Entry {
  const analysis::Verdict& before;
  const analysis::Verdict& after;
  const analysis::Remark& remark;

  Entry(const analysis::Annotation& annotation, std::size_t ply)
      : before(annotation.positions[ply]),
        after(annotation.positions[ply + 1]),
        remark(annotation.remarks[ply]) {}

  [[nodiscard]] std::string mark() const {
    if (remark.mistake) return "?";
    return remark.only ? "!" : "";
  }

  /// For the side that makes the move.
  [[nodiscard]] std::optional<Score> score_after() const {
    if (!after.score) return std::nullopt;
    return across(before.to_move == after.to_move ? Turn::stays : Turn::passes, *after.score);
  }
};

/// The record's comments on the move that leads to a position, or on the start.
std::string comment_on(const Game& game, const analysis::Annotation& annotation, std::size_t at) {
  const auto& comments = annotation.caption.comments;
  if (comments.empty()) return "";
  const auto words = [&](std::size_t step) -> std::size_t {
    const std::string text = game.literary(annotation.positions[step].line.moves);
    return text.empty() ? 0 : 1 + std::ranges::count(text, ' ');
  };
  std::string text;
  const auto end = comments.upper_bound(words(at));
  for (auto each = at == 0 ? comments.begin() : comments.upper_bound(words(at - 1)); each != end;
       ++each) {
    text += (text.empty() ? "" : "\n") + each->second;
  }
  return text;
}

std::size_t unjudged(const analysis::Annotation& annotation) {
  return std::ranges::count(annotation.remarks, false, &analysis::Remark::settled);
}

std::string csv(const Game& game, const analysis::Annotation& annotation, const GameSource& source,
                bool first) {
  const auto cell = [](std::optional<Score> score) {
    return score ? std::to_string(score->value()) : "";
  };
  Cells names{"game",         "line",   "ply",     "move",         "side",        "winner_before",
              "winner_after", "mark",   "better",  "score_before", "score_after", "partial",
              "unfinished",   "player", "comment", "better_line",  "refutation",  "lost_by"};
  if (annotation.forecasts)
    names.insert(names.end(), kForecastColumns.begin(), kForecastColumns.end());
  const std::size_t own = names.size();
  for (const std::string& name : source.columns)
    names.push_back(std::string(input::kInputPrefix) + name);
  CsvWriter out(names, annotation.imported, first);
  for (std::size_t ply = 0; ply < annotation.remarks.size(); ++ply) {
    const Entry entry(annotation, ply);
    Cells cells{game.name(),
                source.number == 0 ? "" : std::to_string(source.number),
                std::to_string(ply + 1),
                analysis::plain_move(entry.before.line, entry.after.line),
                std::string(name_of(entry.before.to_move)),
                std::string(name_of(entry.before.winner)),
                std::string(name_of(entry.after.winner)),
                entry.mark(),
                moves_cell(game, entry.remark.better),
                cell(entry.before.score),
                cell(entry.score_after()),
                entry.remark.partial ? "true" : "",
                entry.remark.settled ? "" : "true",
                annotation.caption.players.at(static_cast<std::size_t>(entry.before.to_move)),
                comment_on(game, annotation, ply + 1),
                moves_cell(game, entry.remark.better_line),
                moves_cell(game, entry.remark.refutation),
                annotation.lost_by ? std::to_string(*annotation.lost_by) : ""};
    cells.resize(own);
    if (annotation.forecasts)
      fill_forecast(std::span(cells).last(kForecastColumns.size()), game, entry.after.forecast);
    for (const std::string& name : source.columns) cells.emplace_back(source.others.cell(name));
    out.add(std::move(cells));
  }
  return out.take();
}

std::string note_on(const Game& game, const Entry& entry) {
  constexpr std::size_t kMostNamed = 10;
  const std::vector<Move>& better = entry.remark.better;
  if (entry.remark.only) return "the only move";
  if (better.empty()) return entry.remark.settled ? "" : "not judged";
  Cells names;
  for (const Move move : std::span(better).first(std::min(better.size(), kMostNamed))) {
    names.push_back(analysis::literary_move(game, entry.before.line,
                                            analysis::after(game, entry.before.line, move)));
  }
  std::string note = fmt::format("{} by {}", entry.before.winner == Winner::draw ? "draws" : "wins",
                                 fmt::join(names, ", "));
  if (better.size() > names.size())
    note += fmt::format(" and {} more", better.size() - names.size());
  return entry.remark.partial || !entry.remark.settled ? note + ", and perhaps by others" : note;
}

std::string mistakes_text(const Game& game, const analysis::Annotation& annotation) {
  std::array<std::uint64_t, 2> mistakes{};
  for (std::size_t ply = 0; ply < annotation.remarks.size(); ++ply) {
    const Entry entry(annotation, ply);
    if (entry.remark.mistake) ++mistakes.at(static_cast<std::size_t>(entry.before.to_move));
  }
  const std::size_t moves = annotation.remarks.size();
  const std::size_t open = unjudged(annotation);
  const std::string doubt =
      open == 0 ? "" : fmt::format("{} of {} could not be judged.", open, counted(moves, "move"));
  if (open > 0 && mistakes[0] + mistakes[1] == 0)
    return open == moves ? doubt : doubt + " No mistake was found in the rest.";
  return fmt::format("{}{}{} made {}, and {} {}{}.", doubt, open == 0 ? "" : " ",
                     capitalised(the_side(game, Side::first)), counted(mistakes[0], "mistake"),
                     the_side(game, Side::second), mistakes[1],
                     annotation.complete() ? "" : ", as far as is known");
}

/// The move with its number and its mark: "3. E2?".
std::string numbered_move(const Game& game, const analysis::Annotation& annotation,
                          std::size_t ply) {
  const Entry entry(annotation, ply);
  const int first = analysis::first_turn(game, annotation.positions.front().line);
  return analysis::numbered(
      first + static_cast<int>(ply),
      analysis::literary_move(game, entry.before.line, entry.after.line) + entry.mark(), true);
}

/// Some moves from the position after `ply` moves of the game, with their numbers.
std::string variation_text(const Game& game, const analysis::Annotation& annotation,
                           std::size_t ply, std::span<const Move> moves) {
  Line line = annotation.positions[ply].line;
  int turn = analysis::first_turn(game, annotation.positions.front().line) + static_cast<int>(ply);
  // A record may end in the middle of a turn, and the first move then ends that turn.
  if (ply > 0 && annotation.positions[ply - 1].to_move == annotation.positions[ply].to_move) --turn;
  Cells words;
  for (const Move move : moves) {
    Line next = analysis::after(game, line, move);
    words.push_back(
        analysis::numbered(turn++, analysis::literary_move(game, line, next), words.empty()));
    line = std::move(next);
  }
  return fmt::format("{}", fmt::join(words, " "));
}

/// A sentence, or nothing if no side is known to have lost.
std::string loss_text(const Game& game, const analysis::Annotation& annotation) {
  if (!annotation.lost_by) return "";
  const std::size_t move = *annotation.lost_by;
  const std::string loser = capitalised(the_side(
      game, annotation.positions.back().winner == Winner::first ? Side::second : Side::first));
  if (move == 0) return loser + " was lost from the start.";
  const bool exact = annotation.positions[move - 1].winner != Winner::unknown;
  return fmt::format("{} lost the game {} move {} ({}){}.", loser, exact ? "with" : "by", move,
                     numbered_move(game, annotation, move - 1), exact ? "" : " at the latest");
}

std::string sgf_variation(const Game& game, Position position, std::span<const Move> moves,
                          std::string_view title) {
  std::string out = "\n(";
  for (const Move& move : moves) {
    Position next = game.play(position, move);
    out += sgf_move(game, position, next) + (&move == moves.data() ? sgf_property("C", title) : "");
    position = std::move(next);
  }
  return out + ")";
}

std::string sgf(const Game& game, const analysis::Annotation& annotation) {
  const auto optional = [](std::string_view name, const std::string& text) {
    return text.empty() ? text : sgf_property(name, text);
  };
  const auto notes = [&](std::size_t at, const std::string& note) {
    Cells lines{result_in_words(game, annotation.positions[at]), capitalised(note),
                forecast_in_words(game, annotation.positions[at].forecast),
                at == annotation.lost_by ? loss_text(game, annotation) : ""};
    std::erase(lines, "");
    // A record that was annotated before has these lines in its comment already.
    std::string comment = "\n" + comment_on(game, annotation, at) + "\n";
    for (const std::string& line : lines) {
      if (const std::size_t found = comment.find("\n" + line + "\n"); found != std::string::npos)
        comment.erase(found, line.size() + 1);
    }
    if (comment.size() > 2) lines.push_back(comment.substr(1, comment.size() - 2));
    return sgf_property("C", fmt::format("{}", fmt::join(lines, "\n")));
  };
  const analysis::Caption& caption = annotation.caption;
  std::string out = sgf_root(game, annotation.positions.front().line.position, annotation.imported,
                             caption.result) +
                    optional("PB", caption.players[0]) + optional("PW", caption.players[1]) +
                    notes(0, unjudged(annotation) > 0 ? mistakes_text(game, annotation) : "");
  // The game goes on as the first variation, so the others follow its end, the latest first.
  std::string variations;
  const auto branch = [&](const analysis::Verdict& from, std::span<const Move> moves,
                          std::string_view title) {
    if (moves.empty()) return;
    out += "\n(";
    variations.insert(0, ")" + sgf_variation(game, from.line.position, moves, title));
  };
  for (std::size_t ply = 0; ply < annotation.remarks.size(); ++ply) {
    const Entry entry(annotation, ply);
    // A better line beside a refutation of the move before is a third variation of the same node.
    if (out.ends_with('(') && !entry.remark.better_line.empty()) {
      variations.insert(1, sgf_variation(game, entry.before.line.position, entry.remark.better_line,
                                         "The better line."));
    } else {
      branch(entry.before, entry.remark.better_line, "The better line.");
    }
    out += (out.ends_with('(') ? "" : "\n") +
           sgf_move(game, entry.before.line.position, entry.after.line.position);
    if (entry.remark.mistake) out += "BM[1]";
    if (entry.remark.only) out += "TE[1]";
    const std::string note = note_on(game, entry);
    out += notes(ply + 1, !entry.remark.better.empty()
                              ? "a mistake: " + the_side(game, entry.before.to_move) + " " + note
                              : note);
    branch(entry.after, entry.remark.refutation, "The refutation.");
  }
  if (out.ends_with('(')) out += ";N[The record ends]";
  return out + variations + ")\n";
}

/// Who played, and how the record says that it ended.
std::string players_text(const Game& game, const analysis::Caption& caption) {
  Cells parts;
  for (const Side side : {Side::first, Side::second}) {
    const std::string& name = caption.players.at(static_cast<std::size_t>(side));
    if (!name.empty()) {
      parts.push_back(
          fmt::format("{}: {}.", capitalised(std::string(side_name(game, side))), name));
    }
  }
  if (!caption.result.empty()) parts.push_back("Result: " + caption.result + ".");
  return fmt::format("{}", fmt::join(parts, " "));
}

void add_lines(Document& document, const Game& game, const analysis::Annotation& annotation) {
  for (std::size_t ply = 0; ply < annotation.remarks.size(); ++ply) {
    const analysis::Remark& remark = annotation.remarks[ply];
    if (remark.better_line.empty() && remark.refutation.empty()) continue;
    document.line(numbered_move(game, annotation, ply)).paragraph_break();
    if (!remark.better_line.empty())
      document.indented_item("  Better: " +
                             variation_text(game, annotation, ply, remark.better_line));
    if (!remark.refutation.empty()) {
      document.indented_item("  Refutation: " +
                             variation_text(game, annotation, ply + 1, remark.refutation));
    }
    document.blank_line();
  }
}

std::string for_reading(const Game& game, const analysis::Annotation& annotation, Style style,
                        bool first_game) {
  const bool scores = annotation.precision == Precision::exact && game.traits().scores;
  const auto value = [&](Winner winner, std::optional<Score> score) {
    return symbol_of(winner) + (scores && score ? " " + score_text(*score) : "");
  };
  Sheet sheet{{"move", "before", "after", "note"}};
  const bool comments = !annotation.caption.comments.empty();
  const bool guesses = std::ranges::any_of(
      annotation.positions, [](const analysis::Verdict& at) { return at.forecast.has_value(); });
  if (guesses) sheet.names.emplace_back("a guess, not a proof");
  if (comments) sheet.names.emplace_back("comment");
  for (std::size_t ply = 0; ply < annotation.remarks.size(); ++ply) {
    const Entry entry(annotation, ply);
    sheet.rows.push_back({numbered_move(game, annotation, ply),
                          value(entry.before.winner, entry.before.score),
                          value(entry.after.winner, entry.score_after()), note_on(game, entry)});
    if (guesses) sheet.rows.back().emplace_back(short_forecast(game, entry.after.forecast));
    if (comments) sheet.rows.back().emplace_back(comment_on(game, annotation, ply + 1));
  }
  const analysis::Verdict& end = annotation.positions.back();
  const std::string key = fmt::format(
      "Who wins before and after each move: X {}, O {}{}{}. A move with ? changes that for the "
      "worse, and one with ! is the only one to keep it.{}{}",
      the_side(game, Side::first), the_side(game, Side::second),
      game.traits().draws ? ", = neither" : "", annotation.complete() ? "" : ", ? unknown",
      scores ? " " : "", scores ? kScoresKey : "");
  Document document(style, annotation.imported && first_game);
  if (!first_game) document.blank_line();
  document.line(fmt::format("{}: searched {}.", heading(game, end.line),
                            cost_text(annotation.nodes, annotation.seconds)));
  if (const std::string players = players_text(game, annotation.caption); !players.empty())
    document.line(players);
  if (annotation.swap_rule) document.paragraph(std::string(kSwapRule));
  document.paragraph(key).blank_line().table(sheet).blank_line();
  add_lines(document, game, annotation);
  document.board(game.draw(end.line.position)).blank_line();
  document.paragraph(result_in_words(game, end) + " " + mistakes_text(game, annotation));
  return document.paragraph(loss_text(game, annotation)).take();
}

}  // namespace

Json annotation_json(const Game& game, const analysis::Annotation& annotation) {
  const auto add_text = [](Json& object, const char* name, const std::string& text) {
    if (!text.empty()) object[name] = text;
  };
  Json out{{"game", game.name()}, {"moves", Json::array()}};
  for (std::size_t ply = 0; ply < annotation.remarks.size(); ++ply) {
    const Entry entry(annotation, ply);
    Json move{{"move", analysis::plain_move(entry.before.line, entry.after.line)},
              {"side", name_of(entry.before.to_move)},
              {"winner_before", name_of(entry.before.winner)},
              {"winner_after", name_of(entry.after.winner)},
              {"mark", entry.mark()},
              {"better", json_of(game, entry.remark.better)}};
    if (entry.remark.mistake || ply + 1 == annotation.lost_by) {
      if (entry.remark.mistake) move["better_line"] = json_of(game, entry.remark.better_line);
      move["refutation"] = json_of(game, entry.remark.refutation);
    }
    if (entry.after.forecast) move["forecast"] = json_of(game, *entry.after.forecast);
    if (const auto score = entry.before.score) move["score_before"] = score->value();
    if (const auto score = entry.score_after()) move["score_after"] = score->value();
    add_text(move, "comment", comment_on(game, annotation, ply + 1));
    if (entry.remark.partial) move["partial"] = true;
    if (!entry.remark.settled) move["unfinished"] = true;
    out["moves"].push_back(std::move(move));
  }
  out["winner"] = name_of(annotation.positions.back().winner);
  if (annotation.lost_by) out["lost_by"] = *annotation.lost_by;
  add_text(out, "start", annotation.positions.front().line.moves);
  add_text(out, "first_player", annotation.caption.players[0]);
  add_text(out, "second_player", annotation.caption.players[1]);
  add_text(out, "result", annotation.caption.result);
  add_text(out, "comment", comment_on(game, annotation, 0));
  if (annotation.swap_rule) out["swap_rule"] = true;
  out["unjudged"] = unjudged(annotation);
  add_cost(out, annotation.nodes, annotation.seconds, annotation.imported);
  return out;
}

std::string write_annotation(const Game& game, const analysis::Annotation& annotation, Style style,
                             const GameSource& source, bool first) {
  if (style.format == Format::json) {
    Json object = annotation_json(game, annotation);
    if (source.number != 0) object["line"] = source.number;
    for (std::size_t at = 0; at < source.others.values.size(); ++at)
      object["input"][(*source.others.names)[at]] = source.others.values[at];
    return json_line(object);
  }
  if (style.format == Format::csv) return csv(game, annotation, source, first);
  if (style.format == Format::sgf) return sgf(game, annotation);
  return for_reading(game, annotation, style, first);
}

}  // namespace firstmove::report
