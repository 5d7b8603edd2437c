// Random positions, written by this file's own writers in each notation, dialect and layout, must
// read back as themselves.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <random>

#include "input/records/board.h"
#include "input/records/record.h"
#include "input/text/text.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/set_up.h"

namespace firstmove::input {
namespace {

constexpr int kRounds = 25;

/// One stone, or one move of a piece. Columns and rows count from 0.
struct Ply {
  Side side;
  int turn;
  std::string word;
  int column;
  int row;
};

struct Played {
  Position position;
  std::vector<Ply> plies;
};

/// It never calls `parse`, which is under test.
Played random_line(const Game& game, std::mt19937_64& random) {
  Played line{game.start(), {}};
  const int width = empty_board(game).width;
  for (int turn = 0, turns = 2 + static_cast<int>(random() % 11);
       turn < turns && !game.finished(line.position); ++turn) {
    const std::vector<Move> moves = game.legal_moves(line.position);
    const Move move = moves[random() % moves.size()];
    const Side side = game.to_move(line.position);
    const Diagram before = game.diagram(line.position).value_or(Diagram{});
    line.position = game.play(line.position, move);
    const Diagram after = game.diagram(line.position).value_or(Diagram{});
    if (game.traits().moves_pieces) {
      line.plies.push_back({side, turn, game.move_text(move), 0, 0});
      continue;
    }
    for (int place = 0; std::cmp_less(place, after.places.size()); ++place) {
      if (before.places[place].stone == after.places[place].stone) continue;
      const int column = place % width;
      const int row = place / width;
      line.plies.push_back({side, turn, fmt::format("{:c}{}", 'a' + column, row + 1), column, row});
    }
  }
  return line;
}

using PlyWriter = std::function<std::string(const Ply&)>;

std::string written(const Played& line, const PlyWriter& write) {
  std::string text;
  for (const Ply& ply : line.plies) text += write(ply);
  return text;
}

char pick(Side side, const char* letters) { return letters[side == Side::first ? 0 : 1]; }

std::string capitals(std::string text) {
  for (char& c : text) c = static_cast<char>(std::toupper(c));
  return text;
}

/// With a number before every `step` turns.
std::string numbered(const Played& line, int step, const char* after_number,
                     const char* after_ply) {
  int last = -1;
  return written(line, [&](const Ply& ply) {
    const int number = (ply.turn / step) + 1;
    const bool first = std::exchange(last, number) != number;
    return (first ? fmt::format(" {}{}", number, after_number) : "") + ply.word + after_ply;
  });
}

std::string sgf(const std::string& root, const Played& line, const PlyWriter& point,
                const char* colours = "BW") {
  const auto node = [&](const Ply& ply) {
    return fmt::format(";{}[{}]", pick(ply.side, colours), point(ply));
  };
  return "(;" + root + written(line, node) + ")";
}

std::string competition(const char* code, const Played& line, const char* colours) {
  const auto stone = [&](const Ply& ply) {
    return fmt::format(";{}({:c},{})", pick(ply.side, colours), 'A' + ply.column, ply.row + 1);
  };
  return fmt::format("{{[{}][a][b][c][d][e]{}}}", code, written(line, stone));
}

std::vector<std::string> lists_of(const Game& game, const Played& line) {
  const std::string words = written(line, [](const Ply& ply) { return ply.word + " "; });
  std::vector<std::string> lists{words, capitals(words), numbered(line, 2, ". ", " "),
                                 numbered(line, 1, ".", " "),
                                 written(line, [](const Ply& ply) { return ply.word + ","; })};
  if (game.traits().moves_pieces) return lists;
  lists.push_back(numbered(line, 1, ".", ""));
  if (empty_board(game).grid != Diagram::Grid::columns) return lists;
  lists.push_back(written(line, [](const Ply& ply) { return fmt::format("{} ", ply.column + 1); }));
  lists.push_back(written(line, [](const Ply& ply) { return ply.word.substr(0, 1); }));
  return lists;
}

std::vector<std::string> records_of(const Game& game, const Played& line) {
  const Diagram board = empty_board(game);
  const std::string size = fmt::format("SZ[{}:{}]", board.width, board.height);
  const PlyWriter name = [](const Ply& ply) { return ply.word; };
  const PlyWriter letters = [](const Ply& ply) {
    return fmt::format("{:c}{:c}", 'a' + ply.column, 'a' + ply.row);
  };
  const PlyWriter as_go = [&](const Ply& ply) {
    return fmt::format("{:c}{:c}", 'a' + ply.column, 'a' + board.height - 1 - ply.row);
  };
  const std::string family(split(game.name(), ':').front());
  std::vector<std::string> texts{numbered(line, 2, ".\n", " ")};
  if (family == "hex") {
    const std::string end =
        fmt::format("#{}x{},{}", board.width, board.height, written(line, name));
    std::string seats = sgf("GM[11]" + size, line, name);
    seats.insert(seats.find(";W["), ";W[swap-pieces]");
    texts.insert(texts.end(),
                 {sgf("GM[11]" + size, line, name), sgf(size, line, letters, "WB"), seats,
                  "https://hexworld.org/board/" + end, "trmph.com/hex/board" + end + " 1", end});
    if (game.name() == "hex:11") texts.push_back(competition("HEX", line, "RB"));
  } else if (family == "loa") {
    texts.push_back(
        sgf("GM[9]" + size, line, [](const Ply& ply) { return capitals(ply.word) + "+"; }));
    texts.push_back("[Event \"?\"]\n\n" + numbered(line, 2, ". ", " {a\nnote} (1. x)\n") + "*");
  } else if (family == "connect6") {
    texts.insert(
        texts.end(),
        {sgf("GM[511]" + size, line, [&](const Ply& ply) { return capitals(letters(ply)); }),
         sgf("EV[connect6]" + size, line, name), competition("C6", line, "BW"),
         sgf("GM[4]RU[QLizzie-Connect6]" + size, line, as_go)});
  } else {
    texts.insert(texts.end(), {sgf("GM[4]" + size, line, as_go), sgf("GM[1]" + size, line, as_go)});
  }
  if (game.name().find(":k=5") != std::string::npos) {
    texts.push_back(fmt::format("Piskvorky {}x{}, 11:11, 0\n", board.width, board.height) +
                    written(line, [&](const Ply& ply) {
                      return fmt::format("{},{},7\n", ply.column + 1, board.height - ply.row);
                    }));
  }
  if (game.name().starts_with("connect:15x15")) texts.push_back(competition("C5", line, "BW"));
  if (game.name() == "connect4:7x6") {
    texts.push_back("https://connect4.gamesolver.org/?pos=" +
                    written(line, [](const Ply& ply) { return std::to_string(ply.column + 1); }));
  }
  return texts;
}

/// How to print a board. In `before_row`, {0} is the row's number from 1, {1} the same from 0, and
/// {2} and {3} are indents that grow downwards and upwards.
struct Layout {
  /// Empty, the first player and the second.
  std::array<const char*, 3> cells;
  const char* between_cells = "";
  const char* before_row = "";
  const char* after_row = "";
  const char* between_rows = "\n";
  const char* open = "";
  const char* close = "";
  bool numbered_columns = false;
};

constexpr std::array kLayouts{
    Layout{{".", "X", "O"}},
    Layout{{".", "x", "o"}, "", "", "", "/"},
    Layout{{"-", "B", "W"}, " "},
    Layout{{"_", "R", "Y"}, "  ", "{1:2}  ", "", "\n\n", "", "", true},
    Layout{{".", "X", "O"}, " ", "{2}{0:2} ", " {0}"},
    Layout{{" ", "X", "O"},
           " | ",
           "| ",
           " |",
           "\n+===+\n",
           "+---+\n",
           "\n-----------------------------"},
    Layout{{" ", "X", "O"}, "|", "{0:2}|", "|"},
    Layout{{"", "X", "O"}, ","},
    Layout{{"0", "1", "2"}},
    Layout{{"0", "1", "2"}, " ", "", "", "\n", "", "", true},
    Layout{{"0", "1", "2"}, "", "", "", "/"},
    Layout{{"0", "1", "2"}, ", ", "", "", ", ", "[", "]"},
    Layout{{"0", "1", "2"}, ",", "[", "]", ",", "[", "]"},
    Layout{{"0.", "1.", "2."}, " ", "[", "]", "\n ", "[", "]"},
    Layout{{" 0", " 1", "-1"}, " ", "[", "]", "\n ", "[", "]"},
    Layout{{" 0.", " 1.", "-1."}, ",\n", "[", "]", ",\n", "array([", "], dtype=float32)"},
    Layout{{" 0", " 1", "-1"}, " ", "{1:2} "},
};

std::string printed(const Diagram& board, const Layout& layout, bool row_one_first) {
  std::string text = layout.open;
  for (int column = 0; layout.numbered_columns && column < board.width; ++column)
    text += fmt::format("{}{}", column, column + 1 < board.width ? ' ' : '\n');
  for (int down = 0; down < board.height; ++down) {
    const int row = row_one_first ? down : board.height - 1 - down;
    const auto edge = [&](const char* pattern) {
      return fmt::format(fmt::runtime(pattern), row + 1, row, std::string(down, ' '),
                         std::string(board.height - down, ' '));
    };
    text += (down > 0 ? layout.between_rows : "") + edge(layout.before_row);
    for (int column = 0; column < board.width; ++column) {
      const std::optional<Side> stone = board.places[(row * board.width) + column].stone;
      text.append(column > 0 ? layout.between_cells : "") +=
          layout.cells.at(stone ? 1 + static_cast<std::size_t>(*stone) : 0);
    }
    text += edge(layout.after_row);
  }
  return text + layout.close;
}

/// Any stones that the rules allow, with either side to move.
Position random_set_up(const Game& game, std::mt19937_64& random) {
  while (true) {
    Diagram board = empty_board(game);
    const auto width = static_cast<std::size_t>(board.width);
    for (auto left = random() % board.places.size(); left > 0; --left) {
      auto place = random() % board.places.size();
      while (board.grid == Diagram::Grid::columns && place >= width &&
             !board.places[place - width].stone)
        place -= width;
      board.places[place].stone = static_cast<Side>(random() % 2);
    }
    try {
      const auto position = game.arrange(board, Mover{static_cast<Side>(random() % 2)});
      if (position && !game.finished(*position)) return *position;
    } catch (const InputError&) {
      continue;
    }
  }
}

std::vector<std::string> pictures_of(const Game& game, const Position& position) {
  const Diagram board = game.diagram(position).value_or(Diagram{});
  const bool hex = board.grid == Diagram::Grid::hexagons;
  std::vector<std::string> texts{game.draw(position)};
  for (const Layout& layout : kLayouts) {
    // Three columns numbered "0 1 2" may look like a row, and are then refused.
    if (board.width > 3 || !layout.numbered_columns) texts.push_back(printed(board, layout, hex));
  }
  if (hex) texts.push_back(printed(board, {{".", "X", "O"}, " ", "{3}{0:2} "}, false));
  if (board.grid == Diagram::Grid::squares) {
    std::string fen = printed(board, {{"1", "L", "l"}, "", "", "", "/"}, false);
    for (std::size_t gap = 8; gap > 1; --gap) {
      for (std::size_t at = 0; (at = fen.find(std::string(gap, '1'))) != std::string::npos;)
        fen.replace(at, gap, std::to_string(gap));
    }
    texts.push_back(fmt::format("{} {} - - 0 1", fen, pick(game.to_move(position), "wb")));
  }
  return texts;
}

std::string sgf_set_up(const Game& game, const Position& position) {
  const Diagram board = game.diagram(position).value_or(Diagram{});
  std::string text = fmt::format("(;GM[{}]SZ[{}:{}]SU[Custom]PL[{}]", game.traits().sgf.game,
                                 board.width, board.height, pick(game.to_move(position), "BW"));
  for (int place = 0; std::cmp_less(place, board.places.size()); ++place) {
    const std::optional<Side> stone = board.places[place].stone;
    if (!stone) continue;
    text += fmt::format("A{}[{:c}{}]", pick(*stone, "BW"), 'a' + (place % board.width),
                        (place / board.width) + 1);
  }
  return text + ")";
}

void expect_record(const Game& game, const std::string& text, const Position& position) {
  const std::vector<Record> records = records_in(text, &game);
  ASSERT_EQ(records.size(), 1) << text;
  ASSERT_EQ(records[0].error, "") << text;
  EXPECT_EQ(records[0].position, position) << text;
  EXPECT_EQ(game.parse(records[0].moves, {}).position, position) << text;
}

class RoundTrip : public ::testing::TestWithParam<const char*> {};

TEST_P(RoundTrip, ALineComesBackFromEachNotationAndRecord) {
  const auto game = make_game(GetParam());
  std::mt19937_64 random(1);
  for (int round = 0; round < kRounds && !HasFailure(); ++round) {
    const Played line = random_line(*game, random);
    for (const std::string& text : lists_of(*game, line)) {
      SCOPED_TRACE(text);
      EXPECT_EQ(read_typed_moves(*game, text, {}).position, line.position);
    }
    for (const std::string& text : records_of(*game, line))
      expect_record(*game, text, line.position);
  }
}

TEST_P(RoundTrip, ABoardComesBackFromEachLayout) {
  const auto game = make_game(GetParam());
  std::mt19937_64 random(2);
  for (int round = 0; round < kRounds && !HasFailure(); ++round) {
    const Position position = round == 0 ? game->start() : random_set_up(*game, random);
    for (const std::string& text : pictures_of(*game, position)) {
      std::optional<Line> line;
      EXPECT_NO_THROW(line = board_in(*game, text, game->to_move(position))) << text;
      EXPECT_EQ(line.value_or(Line{}).position, position) << text;
    }
    expect_record(*game, sgf_set_up(*game, position), position);
  }
}

INSTANTIATE_TEST_SUITE_P(Games, RoundTrip,
                         ::testing::Values("connect4", "connect4:4x4", "connect4:11x5", "hex:3",
                                           "hex:5x4", "hex:11", "connect6:7x6", "connect6:11x11",
                                           "connect:3x3:k=3:p=1:q=1", "connect:8x6:k=5:p=1:q=1",
                                           "connect:15x15:k=5:p=1:q=1", "loa:5", "loa"));

TEST(RoundTripOfUci, AnyPositionComesBack) {
  const auto game = make_game("connect4");
  std::mt19937_64 random(3);
  for (int round = 0; round < kRounds; ++round) {
    const Played line = random_line(*game, random);
    std::vector<std::string_view> cells(42, "b");
    for (const Ply& ply : line.plies)
      cells[(ply.column * 6) + ply.row] = ply.side == Side::first ? "x" : "o";
    EXPECT_EQ(read_uci_row(*game, cells).position, line.position);
  }
}

}  // namespace
}  // namespace firstmove::input
