// https://hexworld.org/board/#5c1,c2:sc3,c4 and https://trmph.com/hex/board#5,c2b4c3
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "input/records/dialects.h"
#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::input {
namespace {

constexpr std::string_view kDigits = "0123456789";

/// Chat programs write a comma as %2C.
std::string unescaped(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char code = 0;
    const char* const digits = text.data() + at + 1;
    const bool escaped = text[at] == '%' && at + 2 < text.size() &&
                         std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    plain += escaped ? static_cast<char>(code) : text[at];
    if (escaped) at += 2;
  }
  return plain;
}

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
  } else if (!text.starts_with('S')) {
    throw InputError(fmt::format("':{}' is no move of a link", excerpt(text)));
  }
  return 1;
}

}  // namespace

bool is_link(std::string_view text) {
  const std::string site = in_lower_case(trimmed(text.substr(0, text.find('#'))));
  return site.find_first_of(" \t\n[") == std::string::npos &&
         (site.find("hexworld.org/") != std::string::npos ||
          site.find("trmph.com/hex/") != std::string::npos);
}

Record read_link(std::string_view text, Games& games) {
  const std::size_t hash = text.find('#');
  if (hash == std::string_view::npos) throw InputError("the link has no '#', so it holds no board");
  const std::string fragment = unescaped(trimmed(text.substr(hash + 1)));
  // After the size come flags for the display. A third part is the moves beyond the cursor.
  const std::vector<std::string_view> parts = split(fragment, ',');
  const std::string head = in_lower_case(parts[0]);
  const std::string size = head.substr(0, head.find_first_not_of("0123456789x"));
  if (size.empty()) throw InputError("the link gives no size after its '#'");
  Replay replay(games.named("hex:" + size));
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

}  // namespace firstmove::input
