// https://hexworld.org/board/#5c1,c2:sc3,c4
// https://trmph.com/hex/board#5,c2b4c3
// https://connect4.gamesolver.org/en/?pos=4453
#include <fmt/core.h>

#include "input/records/dialects.h"
#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::input {
namespace {

constexpr std::string_view kPonsSite = "connect4.gamesolver.org";

/// Plays what follows a colon, and returns how long it is.
std::size_t play_special(Replay& replay, std::string_view text) {
  const std::string small = in_lower_case(text.substr(0, 2));
  if (text.starts_with('s')) {
    replay.play(replay.to_move(), "swap");
  } else if (small.starts_with('p')) {
    replay.pass(replay.to_move());
  } else if (small == "rb" || small == "rw" || small == "fb" || small == "fw") {
    replay.resign(small[1] == 'b' ? Side::first : Side::second,
                  small[0] == 'r' ? "resigned" : "forfeited");
    return 2;
  } else if (text.starts_with('S')) {
    replay.change_seats();
  } else {
    throw InputError(fmt::format("':{}' is no move of a link", excerpt(text)));
  }
  return 1;
}

/// What comes before the link's fragment and query, in lower case.
std::string site_of(std::string_view text) {
  constexpr std::size_t kLongest = 200;
  const std::string_view head = text.substr(0, kLongest);
  return in_lower_case(head.substr(0, head.find_first_of("#?")));
}

/// Whether the text is like "#5,c3b2", and so no comment.
bool is_fragment(std::string_view text) {
  if (text.size() < 3 || text[0] != '#' || !is_digit(text[1])) return false;
  const std::size_t comma = text.find_first_of(", \t");
  if (comma == kNowhere || text[comma] != ',') return false;
  const std::string_view moves = text.substr(comma + 1);
  return moves.empty() || moves[0] == ':' ||
         (moves.size() > 1 && is_letter(moves[0]) && is_digit(moves[1]));
}

Record read_pons_link(std::string_view link, Games& games) {
  const Game& game = games.named("connect4").game;
  const std::size_t mark = link.find('?');
  const std::string query = mark == kNowhere ? "" : in_lower_case(link.substr(mark + 1));
  for (const std::string_view field :
       split(std::string_view(query).substr(0, query.find('#')), '&')) {
    if (!field.starts_with("pos=")) continue;
    const std::string_view moves = field.substr(field.find('=') + 1);
    if (!after_any(moves, kDigits).empty())
      throw InputError(fmt::format("the link's '{}' is not columns from 1", excerpt(field)));
    Line line = game.parse(moves, {});
    return {game.definition(), std::move(line.moves), std::move(line.position)};
  }
  throw InputError("the link has no '?pos=', so it holds no board");
}

Record read_hex_link(std::string_view link, Games& games) {
  const std::size_t hash = link.find('#');
  if (hash == kNowhere) throw InputError("the link has no '#', so it holds no board");
  // Chat programs write a comma as %2C.
  const std::string fragment = percent_decoded(link.substr(hash + 1));
  // After the size come flags for the display. A third part is the moves beyond the cursor.
  const std::vector<std::string_view> parts = split(fragment, ',');
  const std::string head = in_lower_case(parts[0]);
  const std::string size = head.substr(0, head.find_first_not_of("0123456789x"));
  if (size.empty()) throw InputError("the link gives no size after its '#'");
  if (parts.size() > 2 && site_of(link).find("trmph") != kNowhere && !number_in(parts[2]) &&
      !parts[2].empty())
    throw InputError("a link to Trmph has no comma between its moves");
  std::size_t line = 0;
  Replay replay(games.named("hex:" + size), line);
  std::vector<std::string> cells;
  for (std::string_view moves = parts.size() > 1 ? parts[1] : ""; !moves.empty();) {
    if (moves.starts_with(':')) {
      moves.remove_prefix(1 + play_special(replay, moves.substr(1)));
      cells.emplace_back();
      continue;
    }
    cells.push_back(in_lower_case(moves.substr(0, moves.find_first_not_of(kDigits, 1))));
    moves.remove_prefix(cells.back().size());
    const bool swap = cells.size() == 2 && cells[0] == cells[1];
    replay.play(replay.to_move(), swap ? "swap" : cells.back());
  }
  return replay.finish({});
}

}  // namespace

bool is_link(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('#')) return is_fragment(text);
  // Most texts are moves, which have no dot.
  if (text.find('.') == kNowhere) return false;
  const std::string site = site_of(text);
  return site.find_first_of(" \t\n[,;") == kNowhere &&
         (site.find("hexworld.org/") != kNowhere || site.find("trmph.com/hex/") != kNowhere ||
          site.find(kPonsSite) != kNowhere);
}

Record read_link(std::string_view text, Games& games) {
  const std::vector<std::string_view> words = words_of(text);
  const bool pons = site_of(words.at(0)).find(kPonsSite) != kNowhere;
  // Collections of Hex games write the winner after each link.
  const bool winner = !pons && words.size() == 2 && (words[1] == "1" || words[1] == "2");
  if (words.size() > 1 && !winner)
    throw InputError(fmt::format("'{}' follows the link, and is no part of it", excerpt(words[1])));
  Record record = pons ? read_pons_link(words[0], games) : read_hex_link(words[0], games);
  if (winner) record.result = words[1] == "1" ? "B+" : "W+";
  return record;
}

}  // namespace firstmove::input
