#include "solver/games/hex/explain/pairing_check.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "solver/core/error.h"
#include "solver/games/hex/explain/wording.h"

namespace firstmove::hex {
namespace {

/// As it was written: stones may stand on its cells.
struct PairingFile {
  std::optional<Side> owner;
  std::optional<Cell> opening;
  std::vector<std::pair<Cell, Cell>> pairs;
  CellSet named;
};

void read_line(const Rules& rules, const Board& board, std::string_view line, PairingFile& file) {
  std::string plain(line.substr(0, line.find('#')));
  std::ranges::replace_if(
      plain, [](char c) { return std::string_view("-:;()").find(c) != std::string_view::npos; },
      ' ');
  const std::vector<std::string> words = words_in(plain);
  const auto take = [&](const std::string& word) {
    const Cell cell = parse_cell(rules.shape(), word);
    if (file.named[cell]) throw InputError("the cell " + word + " is named twice");
    file.named.set(cell);
    return cell;
  };
  if (words.empty()) return;
  const std::string rest = joined({words.begin() + 1, words.end()});
  if (words[0] == "format") {
    if (rest != "1") throw InputError("this version reads only pairings of format 1");
  } else if (words[0] == "side") {
    const bool black = rest == "black" || rest == "first";
    if (file.owner || (!black && rest != "white" && rest != "second")) {
      throw InputError("name one side, as 'side black' or 'side white'");
    }
    file.owner = black ? kBlack : kWhite;
  } else if (words[0] == "open") {
    if (words.size() != 2 || file.opening)
      throw InputError("name one opening move, as in 'open c3'");
    file.opening = take(rest);
    if (!rules.empty(board)[*file.opening]) throw InputError("the cell " + rest + " is occupied");
  } else {
    std::vector<Cell> cells(words.size());
    std::ranges::transform(words, cells.begin(), take);
    if (cells.size() % 2 != 0) throw InputError("the cell " + words.back() + " has no partner");
    for (std::size_t at = 0; at < cells.size(); at += 2)
      file.pairs.emplace_back(cells[at], cells[at + 1]);
  }
}

PairingFile read_file(const Rules& rules, const Board& board, std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  PairingFile file;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    try {
      read_line(rules, board, line, file);
    } catch (const InputError& error) {
      throw InputError("line " + std::to_string(number) + ": " + error.what());
    }
  }
  if (file.named.none()) throw InputError("it has no pairs: write one a line, as in 'a1 b2'");
  if (file.opening && file.owner.value_or(board.to_move) != board.to_move) {
    throw InputError(colour_of(other(board.to_move)) + " cannot open, as " +
                     colour_of(board.to_move) + " is to move");
  }
  return file;
}

/// The likelier owner first: the side with the shorter way, or else the side that moves second.
std::vector<Side> possible_owners(Shape shape, const Board& board, const PairingFile& file) {
  if (file.owner || file.opening) return {file.owner.value_or(board.to_move)};
  const Side shorter = shape.height < shape.width ? kBlack : kWhite;
  const Side likelier = shape.square() ? other(board.to_move) : shorter;
  return {likelier, other(likelier)};
}

/// Plays the breach out. Where the pairing names no answer, the owner plays beside the point, or
/// passes if only cells of the breach are left.
std::vector<std::optional<Cell>> play_out(const Rules& rules, const Board& board,
                                          const Pairing& pairing, std::vector<Cell> breach) {
  std::vector<std::optional<Cell>> partners(rules.shape().cells());
  CellSet spare = rules.empty(board);
  for (const auto& [a, b] : pairing.pairs) {
    partners[a] = b;
    partners[b] = a;
  }
  CellSet answers;
  for (const Cell cell : breach) {
    spare.reset(cell);
    if (const auto partner = partners[cell]) answers.set(*partner);
  }
  std::ranges::stable_partition(breach, [&](Cell cell) { return partners[cell].has_value(); });
  std::vector<std::optional<Cell>> moves;
  const auto answer = [&](std::optional<Cell> cell) {
    if (!(cell && spare[*cell])) {
      const std::vector<Cell> cells = cells_in((spare & ~answers).any() ? spare & ~answers : spare);
      cell = cells.empty() ? std::nullopt : std::optional(cells.front());
    }
    if (cell) spare.reset(*cell);
    moves.push_back(cell);
  };
  if (board.to_move == pairing.owner && !breach.empty()) answer(pairing.opening);
  for (const Cell cell : breach) {
    moves.emplace_back(cell);
    if (cell != breach.back()) answer(partners[cell]);
  }
  return moves;
}

void describe_defeat(const Rules& rules, const Board& board, const Pairing& pairing,
                     const std::vector<Cell>& breach, Explanation& out) {
  const Side attacker = other(pairing.owner);
  Explanation::Words line;
  Side side = board.to_move;
  for (const std::optional<Cell> cell : play_out(rules, board, pairing, breach)) {
    line.push_back(cell ? cell_text(rules.shape(), *cell) : "pass");
    if (cell) out.diagram.places[*cell] = {side, {}, std::to_string(line.size()), side == attacker};
    side = other(side);
  }
  out.text_key = "X1, O2 and so on: the moves in order";
  out.picture_key =
      "The numbers give the order of the moves, and those that make the chain are shaded.";
  out.sentences = {"The pairing does not win for " + colour_of(pairing.owner) + ".",
                   "These moves beat it: " + joined(line) + ".",
                   colour_of(attacker) + " then joins " + edges_of(attacker) +
                       ", with at most one cell of each pair."};
  if (line.empty()) out.sentences = {out.sentences[0], colour_of(attacker) + " has won already."};
  const bool covered = std::ranges::all_of(breach, [&](Cell cell) {
    return cell == breach.back() || std::ranges::any_of(pairing.pairs, [&](const auto& pair) {
             return pair.first == cell || pair.second == cell;
           });
  });
  if (!covered || (board.to_move == pairing.owner && !pairing.opening)) {
    out.sentences.push_back("Where the pairing names no move, " + colour_of(pairing.owner) +
                            " plays elsewhere.");
  }
  out.fields.push_back({"beaten_by", line});
  out.fields.push_back({"chain", words_of(rules.shape(), breach)});
}

void describe_win(const Rules& rules, const Pairing& pairing, Explanation& out) {
  draw_pairs(out.diagram, pairing);
  out.text_key = "Cells with the same number are a pair";
  out.picture_key = out.text_key + ".";
  std::string first = "The pairing wins for " + colour_of(pairing.owner);
  if (pairing.opening) {
    draw_opening(out.diagram, pairing.owner, *pairing.opening);
    first += ", who plays " + cell_text(rules.shape(), *pairing.opening) + " first";
  }
  out.sentences = {first + ".", "Every chain of " + colour_of(other(pairing.owner)) +
                                    "'s that is still possible has both cells of some pair."};
}

}  // namespace

Explanation check_pairing(const Rules& rules, const Board& board, std::string_view text,
                          StopToken stop) {
  const PairingFile file = read_file(rules, board, text);
  Pairing pairing;
  Breach breach;
  for (bool likeliest = true; const Side owner : possible_owners(rules.shape(), board, file)) {
    const Pairing each = rest_of(rules, board, {owner, file.opening, file.pairs});
    Breach found = find_breach(rules, board, each, stop);
    if (std::exchange(likeliest, false) || found.existence != Existence::found) {
      pairing = each;
      breach = std::move(found);
    }
    if (breach.existence != Existence::found) break;
  }

  Explanation out{.diagram = diagram_of(rules.shape(), board)};
  out.fields.push_back({"side", std::string(name_of(pairing.owner))});
  if (breach.existence == Existence::none) {
    out.fields.push_back({"pairing", "wins"});
    describe_win(rules, pairing, out);
  } else if (breach.existence == Existence::found) {
    out.outcome = Explanation::Outcome::fails;
    out.fields.push_back({"pairing", "fails"});
    describe_defeat(rules, board, pairing, breach.cells, out);
    if (!file.owner && !file.opening) {
      out.sentences.push_back("It does not win for " + colour_of(other(pairing.owner)) +
                              " either. A line 'side black' or 'side white' says whose it is, and "
                              "one such as 'open b2' gives it a first move.");
    }
  } else {
    out.outcome = Explanation::Outcome::unknown;
    out.fields.push_back({"pairing", "unknown"});
    out.sentences = {"The check was stopped, so it is unknown whether the pairing wins."};
  }
  return out;
}

}  // namespace firstmove::hex
