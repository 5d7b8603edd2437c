#include "report/formats/phrases.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace firstmove::report {
namespace {

std::string player(const Game& game, Side side) {
  return fmt::format("{} ({})", side_name(game, side), symbol_of(winner_for(side)));
}

/// `long_gap` parts the moves if one of them has several stones, and otherwise a space does.
std::string joined(const Game& game, std::span<const Move> moves, std::string_view long_gap) {
  std::vector<std::string> names;
  for (const Move move : moves) names.push_back(game.move_text(move));
  const auto is_long = [](const std::string& name) { return name.find(' ') != std::string::npos; };
  return fmt::format("{}", fmt::join(names, std::ranges::any_of(names, is_long) ? long_gap : " "));
}

}  // namespace

std::string symbol_of(Winner winner) {
  if (winner == Winner::first) return "X";
  if (winner == Winner::second) return "O";
  return winner == Winner::draw ? "=" : "?";
}

std::string heading(const Game& game, const Line& line) {
  constexpr std::size_t kLongestLiterary = 36;
  if (line.moves.empty()) return game.title() + " from the start";
  const std::string literary = game.literary(line.moves);
  const bool shown = literary.size() <= kLongestLiterary && literary != line.moves;
  return fmt::format("{} after {}{}", game.title(), line.moves, shown ? " (" + literary + ")" : "");
}

std::string picture_heading(const Game& game, const Line& line) {
  if (line.moves.empty()) return heading(game, line);
  return fmt::format("{} after {}", game.title(), game.literary(line.moves));
}

std::string heading_with_turn(const Game& game, const analysis::Verdict& verdict) {
  if (game.finished(verdict.line.position)) return heading(game, verdict.line) + ".";
  return fmt::format("{}, {} to move.", heading(game, verdict.line), player(game, verdict.to_move));
}

std::string_view side_name(const Game& game, Side side) {
  return game.traits().sides.at(static_cast<std::size_t>(side));
}

std::string the_side(const Game& game, Side side) {
  const std::string name(side_name(game, side));
  // A name has a capital, and needs no article.
  return name.front() >= 'a' ? "the " + name : name;
}

std::string capitalised(std::string text) {
  if (text.empty()) return text;
  text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
  return text;
}

std::string score_text(Score score) {
  return score == kDraw ? "0" : fmt::format("{:+}", score.value());
}

std::string moves_cell(const Game& game, std::span<const Move> moves) {
  return joined(game, moves, ";");
}

std::string counted(std::uint64_t count, std::string_view thing) {
  return fmt::format("{} {}{}", grouped(count), thing, count == 1 ? "" : "s");
}

std::string result_in_words(const Game& game, const analysis::Verdict& verdict) {
  const Position& position = verdict.line.position;
  const bool over = game.finished(position);
  if (verdict.winner == Winner::unknown) return "The result is unknown.";
  if (verdict.winner == Winner::draw) {
    return over ? "The game is over: it is drawn." : "With perfect play, the game is drawn.";
  }
  const Side side = verdict.winner == Winner::first ? Side::first : Side::second;
  const std::string winner =
      fmt::format("{} ({})", the_side(game, side), symbol_of(verdict.winner));
  if (over) return fmt::format("The game is over: {} has won.", winner);
  std::string words = fmt::format("With perfect play, {} wins", winner);
  if (!verdict.score) return words + ".";
  if (const auto plies = game.plies_left(position, *verdict.score)) {
    words += *plies == 1 ? " at once" : fmt::format(" in {} plies", *plies);
  }
  return words + fmt::format(" (score {:+} for the side to move).", verdict.score->value());
}

std::optional<Interval> telling_bounds(const Game& game, const analysis::Verdict& verdict) {
  if (verdict.winner != Winner::unknown) return std::nullopt;
  const Interval limits = game.limits(verdict.line.position);
  const Interval bounds = intersect(verdict.bounds, limits);
  if (bounds == limits && bounds.lo != kDraw && bounds.hi != kDraw) return std::nullopt;
  return bounds;
}

std::string bounds_in_words(const Game& game, const analysis::Verdict& verdict) {
  const std::optional<Interval> bounds = telling_bounds(game, verdict);
  if (!bounds) return "";
  if (bounds->lo == kDraw) {
    return fmt::format("Proven so far: at least a draw for {}{}.", the_side(game, verdict.to_move),
                       verdict.holding ? ", by " + game.move_text(*verdict.holding) : "");
  }
  if (bounds->hi == kDraw) {
    const Side other = verdict.to_move == Side::first ? Side::second : Side::first;
    return fmt::format("Proven so far: at least a draw for {}.", the_side(game, other));
  }
  return fmt::format("Proven so far: a score from {} to {} for the side to move.",
                     score_text(bounds->lo), score_text(bounds->hi));
}

std::string main_line_text(const Game& game, const analysis::Verdict& verdict) {
  if (verdict.main_line.empty()) return "";
  return "Main line: " + joined(game, verdict.main_line, ", ") + ".";
}

std::string title_line(const Game& game, const Line& line, Format format, Work nodes,
                       double seconds) {
  if (format != Format::text) return heading(game, line) + ".";
  return fmt::format("{}: searched {}.", heading(game, line), cost_text(nodes, seconds));
}

std::string cost_text(Work nodes, double seconds) {
  return fmt::format("{} in {}", counted(nodes, "node"), duration_text(seconds));
}

}  // namespace firstmove::report
