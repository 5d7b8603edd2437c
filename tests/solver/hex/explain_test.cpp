#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "solver/core/error.h"
#include "solver/games/hex/explain/pairing.h"
#include "solver/games/hex/notation.h"
#include "solver/registry.h"
#include "solver/solve.h"
#include "tests/support/classical_pairing.h"
#include "tests/support/plain_hex.h"

namespace firstmove::testing {
namespace {

using hex::Shape;
using Words = Explanation::Words;
using Pairs = std::vector<std::pair<int, int>>;
using Outcome = Explanation::Outcome;
using ::testing::HasSubstr;

template <class Value>
Value field(const Explanation& explanation, const std::string& name) {
  const auto found = std::ranges::find(explanation.fields, name, &Explanation::Field::name);
  return found == explanation.fields.end() ? Value{} : std::get<Value>(found->value);
}

/// Tries every way to share out the pairs, with all other cells the opponent's.
bool plain_pairing_wins(const HexBoard& board, char owner, const Pairs& pairs) {
  for (unsigned choice = 0; choice < 1U << pairs.size(); ++choice) {
    HexBoard full = board.given_to(opponent(owner), {});
    for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
      full.cells[(choice >> pair & 1U) != 0 ? pairs[pair].first : pairs[pair].second] = owner;
    }
    if (!full.has_chain(owner)) return false;
  }
  return true;
}

/// More pairs never harm, so only those that leave at most one cell over are tried.
bool some_pairing_wins(const HexBoard& board, char owner, std::vector<int> cells,
                       Pairs pairs = {}) {
  if (cells.size() < 2) return plain_pairing_wins(board, owner, pairs);
  const int last = cells.back();
  cells.pop_back();
  if (cells.size() % 2 == 0 && some_pairing_wins(board, owner, cells, pairs)) return true;
  pairs.emplace_back();
  return std::ranges::any_of(cells, [&](int partner) {
    std::vector<int> rest = cells;
    std::erase(rest, partner);
    pairs.back() = {last, partner};
    return some_pairing_wins(board, owner, rest, pairs);
  });
}

/// The line must be legal, follow the pairing, and end in the opponent's chain.
void expect_beaten(HexBoard board, char owner, const Pairs& pairs, const Words& line) {
  std::map<int, int> partners;
  for (const auto& [a, b] : pairs) partners.insert({{a, b}, {b, a}});
  int due = -1;
  for (const std::string& word : line) {
    ASSERT_FALSE(board.finished());
    if (word == "pass") {
      ASSERT_TRUE(board.mover == owner && due < 0);
      board.mover = opponent(owner);
      continue;
    }
    const int cell = hex::parse_cell(board.shape(), word);
    ASSERT_EQ(board.cells[cell], '.');
    ASSERT_TRUE(due < 0 || cell == due);
    const bool answered = board.mover != owner && partners.contains(cell);
    due = answered && board.cells[partners[cell]] == '.' ? partners[cell] : -1;
    board = board.after(cell);
  }
  EXPECT_TRUE(board.has_chain(opponent(owner)));
}

TEST(HexPairing, TheClassicalOneWinsUpTo10x11AndNeedsEachPair) {
  for (int shorter = 2; shorter <= 10; ++shorter) {
    for (const bool tall : {true, false}) {
      const auto game =
          make_game(hex::name_of(tall ? Shape{shorter, shorter + 1} : Shape{shorter + 1, shorter}));
      std::string text = classical_pairing(shorter, tall);
      const Explanation check = game->explainer()->check_pairing(game->start(), text, StopToken());
      EXPECT_EQ(check.outcome, Outcome::holds) << game->name();
      EXPECT_EQ(field<std::string>(check, "side"), tall ? "second" : "first");
      text.erase(0, text.find('\n'));
      EXPECT_EQ(game->explainer()->check_pairing(game->start(), text, StopToken()).outcome,
                Outcome::fails);
    }
  }
}

TEST(HexPairing, IsConfirmedOrBeatenAsTryingEveryFillingShows) {
  std::mt19937_64 random(1);
  std::array<int, 2> outcomes{};
  for (const Shape shape : {Shape{4, 4}, Shape{5, 5}, Shape{3, 6}}) {
    const auto game = make_game(hex::name_of(shape));
    for (int round = 0; round < 400; ++round) {
      const HexBoard board = random_hex(shape, 6 + (round % 10), random);
      const char owner = round % 3 == 0 ? 'X' : 'O';
      std::vector<int> cells = board.empty_cells();
      if (round % 2 == 0) std::ranges::shuffle(cells, random);
      Pairs pairs;
      std::string text = owner == 'X' ? "side black\n" : "side white\n";
      for (std::size_t at = random() % 3; at + 1 < cells.size(); at += 2) {
        pairs.emplace_back(cells[at], cells[at + 1]);
        text +=
            hex::cell_text(shape, cells[at]) + "-" + hex::cell_text(shape, cells[at + 1]) + "\n";
      }
      SCOPED_TRACE(::testing::Message() << board << text);
      const Explanation check =
          game->explainer()->check_pairing(board.position(), text, StopToken());
      const bool wins = plain_pairing_wins(board, owner, pairs);
      ASSERT_EQ(check.outcome, wins ? Outcome::holds : Outcome::fails);
      if (!wins) expect_beaten(board, owner, pairs, field<Words>(check, "beaten_by"));
      ++outcomes.at(wins ? 1 : 0);
    }
  }
  EXPECT_GT(std::ranges::min(outcomes), 30);
}

TEST(HexPairing, MayOpenOrBeUnderWay) {
  const auto game = make_game("hex:3");
  const auto check = [&](const char* moves, const std::string& text) {
    return game->explainer()
        ->check_pairing(game->parse(moves, {}).position, text, StopToken())
        .outcome;
  };
  const std::string bridges = "# To the edges\nformat 1\nB1,C1\r\na3 b3\n";
  EXPECT_EQ(check("", bridges), Outcome::fails);
  EXPECT_EQ(check("", bridges + "open b2"), Outcome::holds);
  EXPECT_EQ(check("b2", bridges), Outcome::holds);
  EXPECT_EQ(check("b2", bridges + "side white"), Outcome::fails);
  EXPECT_EQ(check("b2 b1", bridges), Outcome::holds);
  EXPECT_EQ(check("b2 b1 a1", bridges), Outcome::fails);
}

TEST(HexPairing, AnInterruptedCheckConfirmsNothing) {
  const auto game = make_game("hex:12x13");
  const Explanation check = game->explainer()->check_pairing(
      game->start(), classical_pairing(12, true), StopToken().until({}));
  EXPECT_EQ(check.outcome, Outcome::unknown);
}

TEST(HexPairing, ABadFileIsRefusedWithItsLine) {
  const auto game = make_game("hex:3");
  for (const auto& [text, cause] : std::initializer_list<std::array<const char*, 2>>{
           {"a1 a2\n\na2 a3", "line 3: the cell a2 is named twice"},
           {"a1 d1", "line 1: the cell d1 is off the board"},
           {"a1", "a1 has no partner"},
           {"format 2", "format 1"},
           {"side red", "'side black'"},
           {"open b2", "b2 is occupied"},
           {"side black\nopen a1", "White is to move"},
           {"# nothing", "no pairs"}}) {
    const auto check = [&, &text = text] {
      return game->explainer()->check_pairing(game->parse("b2", {}).position, text, StopToken());
    };
    EXPECT_THAT(check, ::testing::ThrowsMessage<InputError>(HasSubstr(cause)));
  }
}

TEST(HexPairing, IsFoundExactlyWhereOneExists) {
  std::mt19937_64 random(2);
  std::array<int, 2> outcomes{};
  const hex::Rules rules({4, 4});
  for (int round = 0; round < 60; ++round) {
    const HexBoard board = random_hex(rules.shape(), 6 + (round % 3), random);
    const hex::FoundPairing found =
        hex::find_pairing(rules, board.board(), hex::kBlack,
                          {rules.empty(board.board()), {}, false, kUnlimitedWork}, StopToken());
    const bool exists = some_pairing_wins(board, 'X', board.empty_cells());
    ASSERT_EQ(found.existence, exists ? hex::Existence::found : hex::Existence::none) << board;
    EXPECT_EQ(plain_pairing_wins(board, 'X', found.pairing.pairs), exists) << board;
    ++outcomes.at(exists ? 1 : 0);
  }
  EXPECT_GT(std::ranges::min(outcomes), 10);
}

TEST(HexExplanation, NamesStonesACarrierAndPairsThatWinByThemselves) {
  constexpr Shape kShape{5, 5};
  const auto game = make_game("hex:5");
  const auto solver = game->make_solver({.memory = kLeastMemory});
  std::mt19937_64 random(3);
  std::map<std::string, int> pairings;
  for (int round = 0; round < 30; ++round) {
    const HexBoard board = close_hex(kShape, 10 + (round % 8), random);
    SCOPED_TRACE(board);
    const Fact fact = solve(*game, *solver, board.position(), Precision::value);
    Fact after =
        fact.move ? solve(*game, *solver, game->play(fact.position, *fact.move), Precision::value)
                  : fact;
    if (round % 2 == 0) after.witness.clear();
    const Explanation why =
        game->explainer()->explain(fact, [&](const Position&) { return after; }, StopToken());
    ASSERT_EQ(why.move.has_value(), fact.move.has_value());

    const char winner = fact.move ? board.mover : opponent(board.mover);
    const HexBoard played = why.move ? board.after(hex::cell_of(*why.move)) : board;
    HexBoard bare{kShape.width, std::string(kShape.cells(), opponent(winner)), opponent(winner)};
    for (const auto& [name, mark] : {std::pair{"connection", winner}, std::pair{"carrier", '.'}}) {
      for (const std::string& word : field<Words>(why, name)) {
        ASSERT_EQ(played.cells[hex::parse_cell(kShape, word)], mark);
        bare.cells[hex::parse_cell(kShape, word)] = mark;
      }
    }
    EXPECT_EQ(PlainHex(bare, PlainHex::Method::with_carriers).winner(bare), winner);
    Pairs pairs;
    for (const Words& pair : field<std::vector<Words>>(why, "pairs")) {
      pairs.emplace_back(hex::parse_cell(kShape, pair.at(0)), hex::parse_cell(kShape, pair.at(1)));
    }
    EXPECT_EQ(plain_pairing_wins(bare, winner, pairs),
              field<std::string>(why, "pairing") == "wins");
    HexBoard end = board;
    for (const Move move : why.main_line) end = end.after(hex::cell_of(move));
    EXPECT_EQ(end.has_chain(winner), field<std::string>(why, "pairing") == "wins");
    ++pairings[field<std::string>(why, "pairing")];
  }
  EXPECT_GT(pairings["wins"], 10);
}

}  // namespace
}  // namespace firstmove::testing
