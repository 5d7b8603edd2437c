#include "input/tabular/row_reader.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <random>

#include "io/descriptor.h"

namespace firstmove::input {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Table = std::vector<Cells>;

constexpr std::size_t kLongest = 10'000;

/// Appends the rows that have arrived. A bad row has the one cell "bad".
void take_rows(RowReader& reader, Table& table) {
  while (const Row* row = reader.next({})) {
    table.push_back(row->fault.empty() ? row->cells : Cells{"bad"});
    reader.settle();
  }
}

Table rows_of(const std::string& text) {
  LineReader lines(text);
  RowReader reader(lines, kLongest, is_digits);
  Table table;
  take_rows(reader, table);
  return table;
}

/// The reader looks after each piece that is written to the pipe.
Table rows_of_pipe(std::string_view text, std::size_t head, std::size_t piece) {
  std::array<int, 2> ends{};
  EXPECT_EQ(pipe(ends.data()), 0);
  const io::Descriptor out(ends[0], "pipe");
  std::optional<io::Descriptor> in(std::in_place, ends[1], "pipe");
  LineReader lines("/proc/self/fd/" + std::to_string(ends[0]), nullptr, kLongest);
  RowReader reader(lines, kLongest, is_digits);
  Table table;
  for (std::size_t size = head; !text.empty(); size = piece) {
    in->append(text.substr(0, size));
    text.remove_prefix(std::min(size, text.size()));
    take_rows(reader, table);
  }
  in.reset();
  take_rows(reader, table);
  EXPECT_TRUE(lines.ended());
  return table;
}

struct Dialect {
  char delimiter;
  std::string_view line_end;
  bool quotes_all;
  std::size_t empty_columns;

  [[nodiscard]] std::string row(const Cells& cells) const {
    std::string line;
    for (const std::string& cell : cells) {
      if (&cell != cells.data()) line += delimiter;
      const bool quoted =
          quotes_all || cell.find_first_of(std::string("\"\n") + delimiter) != std::string::npos;
      if (quoted) line += '"';
      for (const char c : cell) {
        line += c == '\n' ? std::string(line_end) : std::string(c == '"' ? 2 : 1, c);
      }
      if (quoted) line += '"';
    }
    return line.append(empty_columns, delimiter).append(line_end);
  }
};

std::string random_note(std::mt19937_64& random) {
  const std::array<std::string_view, 11> parts{
      "\"", ",", ";", "\t", "\n", " ", "4455", "#", "\u00e9\u00e8\u00fc\u00f6", "moves", "\n\n"};
  if (random() % 4 == 0) return "";
  std::string note(random() % 2 == 0 ? "a" : "\"");
  for (auto count = random() % 6; count > 0; --count) note += parts.at(random() % parts.size());
  return note + (random() % 2 == 0 ? "z" : "\"");
}

TEST(RowReader, RowsInEveryDialectAndInPiecesOfAnySizeComeBackAsThemselves) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 600; ++round) {
    const Dialect dialect{std::string_view(",;\t").at(random() % 3),
                          std::array{"\n", "\r\n", "\r"}.at(random() % 3), random() % 2 == 0,
                          random() % 3};
    const std::size_t width = 2 + (random() % 3);
    const std::size_t column = random() % width;
    Cells names(width, "note");
    names[column] = "Moves";
    std::string text = random() % 3 == 0 ? "\xEF\xBB\xBF" : "";
    if (random() % 3 == 0) text.append("sep=").append(1, dialect.delimiter) += dialect.line_end;
    if (random() % 3 == 0) text += dialect.row({"Survey, 2027", ""}) + dialect.row({"", ""});
    // A title waits for its header only for a while, so the two come together.
    const std::size_t head = text.find("Survey") == std::string::npos ? 1 : text.size() + 40;
    text += dialect.row(names);
    Table table(1 + (random() % 6), Cells(width));
    for (Cells& cells : table) {
      for (std::string& cell : cells) cell = random_note(random);
      cells[column] = std::to_string(random() % 10000);
      text += dialect.row(cells);
      cells.resize(width + dialect.empty_columns);
    }
    if (random() % 2 == 0) text.resize(text.size() - dialect.line_end.size());
    ASSERT_EQ(rows_of_pipe(text, head, 1 + (random() % (round % 2 == 0 ? 4 : 200))), table) << text;
  }
}

TEST(RowReader, AStrayQuoteSpoilsOnlyItsOwnRow) {
  EXPECT_THAT(rows_of("moves,note\n1,\"a\n2,b\n"), ElementsAre(Cells{"bad"}, Cells{"2", "b"}));
  EXPECT_THAT(rows_of("moves,note\n1,\"a\n2,b\n3,\"c\"\n"),
              ElementsAre(Cells{"bad"}, Cells{"2", "b"}, Cells{"3", "c"}));
  EXPECT_THAT(rows_of("moves,note\n1,5\" disc\n2,b\"\n"),
              ElementsAre(Cells{"1", "5\" disc"}, Cells{"2", "b\""}));
  EXPECT_THAT(rows_of("moves\tnote\n1\t\"a\" b\n2\t\"c\n3\td\n"),
              ElementsAre(Cells{"1", "\"a\" b"}, Cells{"2", "\"c"}, Cells{"3", "d"}));
}

TEST(RowReader, AnOpenQuoteReachesOnlySoFar) {
  std::string text = "moves,note\n1,\"a\n";
  for (std::size_t line = 0; line < RowReader::kMostLines; ++line) text += "2,b\n";
  const Table table = rows_of(text + "3,c\"\n");
  EXPECT_EQ(table.size(), RowReader::kMostLines + 2);
  EXPECT_EQ(table.front(), Cells{"bad"});
}

TEST(RowReader, TellsOfRowsThatSpanLinesOrHaveNoMoves) {
  LineReader lines("moves,note\n1,a\n2,\"\n3,\"\n,b\n");
  RowReader reader(lines, kLongest, is_digits);
  std::vector<std::size_t> numbers;
  while (const Row* row = reader.next({})) numbers.push_back(row->line);
  EXPECT_THAT(numbers, ElementsAre(2, 3, 5));
  EXPECT_THAT(reader.warning().value_or(""), HasSubstr("lines 3 to 4"));
  EXPECT_THAT(reader.warning().value_or(""), HasSubstr("first in line 5"));
}

}  // namespace
}  // namespace firstmove::input
