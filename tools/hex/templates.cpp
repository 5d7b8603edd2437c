// Generates solver/games/hex/template_pictures.h: the edge templates that H-search does not find.
//
//     firstmove_hex_templates > solver/games/hex/template_pictures.h
//
// A stone stands a few rows from its edge, with up to two helpers. In each window around it, the
// local game is searched exhaustively for every least set of cells that keeps it connected.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <tuple>
#include <unordered_set>
#include <vector>

#include "solver/games/hex/hex.h"
#include "solver/games/hex/kernel/h_search.h"
#include "solver/games/hex/search.h"
#include "solver/games/hex/witness.h"

namespace firstmove::hex {
namespace {

/// Rows of 15 cells and a spare bit. The edge lies below the last row.
using Cells = std::uint64_t;
constexpr int kStride = 16;
constexpr int kRows = 4;
constexpr Cells kBoard = 0x7fff7fff7fff7fffULL;
constexpr Cells kLastRow = kBoard >> (3 * kStride) << (3 * kStride);
constexpr int kEndColumn = 8;

Cells around(Cells cells) {
  const Cells east = cells | cells << 1U;
  const Cells west = cells | cells >> 1U;
  return (east | west | east >> kStride | west << kStride) & kBoard;
}

Cells flood(Cells from, Cells stones) {
  for (Cells before = 0; before != from;) before = std::exchange(from, around(from) & stones);
  return from;
}

/// The owner tries to join the end to the edge. That is Hex on a board with one more row than the
/// window, where a column of stones ties the end to the top, and White has all other cells outside
/// the window.
class LocalGame {
 public:
  LocalGame(int height, int rows)
      : first_row_(kRows - rows),
        rules_({kStride - 1, rows + 1}),
        game_(make_game_with(rules_.shape(), {.templates = false, .network = false})),
        solver_(game_->make_solver({})),
        searcher_(solver_->make_searcher()) {
    for (int row = 0; row <= 1 + rows - height; ++row) tie_.set((row * (kStride - 1)) + kEndColumn);
  }

  /// If the owner wins moving second, the cells that it needs.
  std::optional<Cells> carrier(Cells stones, Cells empty) {
    Board board{.to_move = kWhite};
    board.of(kBlack) = on_board(stones) | tie_;
    board.of(kWhite) = rules_.empty(board) & ~on_board(empty);
    if (const auto winner = rules_.winner(board)) {
      return winner == kBlack ? std::optional<Cells>(0) : std::nullopt;
    }
    const SearchResult result = searcher_->search({rules_.encode(board), kWin}, {});
    if (result.bounds.lo == kWin) return std::nullopt;
    const CellSet needed = carrier_in(rules_, board, result.witness);
    for (const int cell : Each(empty)) {
      if (!needed[on_board(cell)]) empty &= ~only<Cells>(cell);
    }
    return empty;
  }

 private:
  [[nodiscard]] Cell on_board(int cell) const {
    return (((cell / kStride) - first_row_ + 1) * (kStride - 1)) + (cell % kStride);
  }

  [[nodiscard]] CellSet on_board(Cells cells) const {
    CellSet set;
    for (const int cell : Each(cells)) set.set(on_board(cell));
    return set;
  }

  int first_row_;
  Rules rules_;
  CellSet tie_;
  std::unique_ptr<Game> game_;
  std::unique_ptr<Solver> solver_;
  std::unique_ptr<Searcher> searcher_;
};

struct Found {
  int end;
  Cells stones;
  Cells carrier;
};

/// Adds each least carrier in `window` to `least`. Any other than a known one lacks a cell of it.
void find_carriers(LocalGame& game, Cells stones, Cells window, std::vector<Cells>& least,
                   std::unordered_set<Cells>& tried) {
  if (!tried.insert(window).second) return;
  const auto known = std::ranges::find_if(least, [&](Cells each) { return within(each, window); });
  std::optional<Cells> carrier = known != least.end() ? *known : game.carrier(stones, window);
  if (!carrier) return;
  if (known == least.end()) {
    for (const int cell : Each(*carrier)) {
      if (!has(*carrier, cell)) continue;
      carrier = game.carrier(stones, *carrier & ~only<Cells>(cell)).value_or(*carrier);
    }
    least.push_back(*carrier);
  }
  for (const int cell : Each(*carrier)) {
    find_carriers(game, stones, window & ~only<Cells>(cell), least, tried);
  }
}

/// The trapezoid that stands on `base` cells of the last row, from column `left` on.
Cells trapezoid(int left, int base, int height) {
  Cells cells = 0;
  for (int up = 0; up < height; ++up) {
    for (int column = left + up; column < left + base; ++column) {
      cells |= only<Cells>(((kRows - 1 - up) * kStride) + column);
    }
  }
  return cells;
}

/// The end stands on row `height`. A window has that many rows, or one more.
struct Family {
  int height;
  int rows;
  int base;
  int helpers;
};

void find_templates(Family family, std::vector<Found>& found) {
  const int end = ((kRows - family.height) * kStride) + kEndColumn;
  // The cell above the end holds the tie, and the one before that would touch it.
  const Cells tie = (only<Cells>(end) >> kStride) | (only<Cells>(end) >> (kStride + 1));
  const Cells free = trapezoid(0, kStride - 1, family.rows) & ~tie & ~only<Cells>(end);
  std::set<Cells> choices{0};
  for (int helper = 0; helper < family.helpers; ++helper) {
    for (const Cells stones : std::set(choices)) {
      for (const int cell : Each(free)) choices.insert(stones | only<Cells>(cell));
    }
  }
  LocalGame game(family.height, family.rows);
  for (const Cells stones : choices) {
    std::vector<Cells> least;
    std::unordered_set<Cells> tried;
    for (int left = 0; left + family.base < kStride; ++left) {
      const Cells window = trapezoid(left, family.base, family.rows);
      if (!within(stones | only<Cells>(end), window)) continue;
      find_carriers(game, stones, window & free & ~stones, least, tried);
    }
    for (const Cells carrier : least) found.push_back({end, stones, carrier});
  }
}

/// The same template about another end on the same row, or its mirror image there.
std::optional<Found> moved(const Found& found, int end, bool mirror) {
  Found image{end, 0, 0};
  for (const int cell : Each(found.stones | found.carrier)) {
    const int down = (cell / kStride) - (end / kStride);
    const int along = (cell % kStride) - (found.end % kStride);
    const int column = (end % kStride) + (mirror ? -along - down : along);
    if (column < 0 || column >= kStride - 1) return std::nullopt;
    (has(found.stones, cell) ? image.stones : image.carrier) |=
        only<Cells>((cell / kStride * kStride) + column);
  }
  return image;
}

/// Whether H-search links the end, as an empty cell, to the edge, given the templates so far.
bool is_found_anyway(const Found& found, const std::vector<Found>& kept) {
  const Cells empty = found.carrier | only<Cells>(found.end);
  const auto narrow = [&](Cells cells) { return FIRSTMOVE_ISA::narrow<Cells>(cells, empty); };
  Geometry<Cells> geometry{};
  for (const int cell : Each(empty)) {
    geometry.adjacent[cell] = around(only<Cells>(cell)) & ~only<Cells>(cell);
  }
  FIRSTMOVE_ISA::Field<Cells> field;
  build_field(geometry, empty, field);
  const auto links = std::make_unique<FIRSTMOVE_ISA::HSearch<Cells>>(field);
  std::vector<Cells> groups{flood(found.stones & kLastRow, found.stones), 0};
  for (Cells left = found.stones & ~groups[0]; left != 0; left &= ~groups.back()) {
    groups.push_back(flood(only<Cells>(lowest(left)), left));
  }
  for (const Cells& group : groups) {
    links->add_group(narrow(around(group) | (&group == groups.data() ? kLastRow : 0)));
  }
  links->find_bridges();
  for (const Found& each : kept) {
    for (const int end : Each((empty | found.stones) & ~kLastRow)) {
      for (const bool mirror : {false, true}) {
        const auto image =
            end / kStride == each.end / kStride ? moved(each, end, mirror) : std::nullopt;
        if (!image || !within(image->stones, found.stones) ||
            !within(image->carrier, empty | found.stones)) {
          continue;
        }
        if (has(found.stones, end)) {
          const auto group =
              std::ranges::find_if(groups, [&](Cells stones) { return has(stones, end); });
          links->seed_group(0, static_cast<int>(group - groups.begin()), narrow(image->carrier));
        } else {
          links->seed_cell(0, lowest(narrow(only<Cells>(end))), narrow(image->carrier));
        }
      }
    }
  }
  links->run(false);
  return any(links->linked(0) & narrow(only<Cells>(found.end)));
}

std::string picture_of(const Found& found) {
  const Cells all = found.carrier | found.stones | only<Cells>(found.end);
  const Cells columns =
      (all | all >> kStride | all >> (2 * kStride) | all >> (3 * kStride)) & 0xffff;
  std::string picture;
  for (int row = lowest(all) / kStride; row < kRows; ++row) {
    if (!picture.empty()) picture += '/';
    for (int column = lowest(columns); columns >> column != 0; ++column) {
      const int cell = (row * kStride) + column;
      const char stone = cell == found.end ? 'E' : 'X';
      const char mark = has(found.carrier, cell) ? '*' : stone;
      picture += has(all, cell) ? mark : '.';
    }
  }
  return picture;
}

constexpr std::array kFamilies{Family{2, 3, 7, 2}, Family{3, 4, 7, 2}, Family{4, 4, 7, 2},
                               Family{3, 4, 8, 1}, Family{4, 4, 8, 1}};
/// In cells of the carrier. Larger templates seldom fit, and take long to check.
constexpr int kLargest = 17;
constexpr int kLargestWithTwoHelpers = 14;

void write_header() {
  std::vector<Found> all;
  for (const Family family : kFamilies) find_templates(family, all);
  std::erase_if(all, [](const Found& each) {
    return count(each.carrier) > (count(each.stones) > 1 ? kLargestWithTwoHelpers : kLargest);
  });
  // The small ones come first, as with them H-search finds many of the others.
  std::ranges::sort(all, {}, [](const Found& each) {
    return std::tuple(count(each.carrier | each.stones), count(each.stones), each.end, each.stones,
                      each.carrier);
  });
  std::cout << "// Edge templates, as firstmove_hex_templates wrote them. templates.h says how to "
               "read one.\n"
               "#pragma once\n\n#include <string_view>\n\nnamespace firstmove::hex {\n\n"
               "inline constexpr std::string_view kTemplatePictures = R\"(\n";
  std::vector<Found> kept;
  std::string line;
  for (const Found& found : all) {
    if (is_found_anyway(found, kept)) continue;
    // The search looks templates up by their helpers.
    if (found.stones == 0) throw std::logic_error("H-search misses a template without helpers");
    kept.push_back(found);
    const std::string picture = picture_of(found);
    if (line.size() + picture.size() >= 100) std::cout << std::exchange(line, "") << '\n';
    line += (line.empty() ? "" : " ") + picture;
  }
  std::cout << line << "\n)\";\n\n}  // namespace firstmove::hex\n";
}

}  // namespace
}  // namespace firstmove::hex

int main() try {
  firstmove::hex::write_header();
  return 0;
} catch (const std::exception& error) {
  std::cerr << "firstmove_hex_templates: " << error.what() << '\n';
  return 1;
}
