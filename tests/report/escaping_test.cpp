#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

#include "report/formats/document.h"
#include "report/formats/sgf.h"

namespace firstmove::report {
namespace {

using Cells = std::vector<std::string>;
using Cases = std::vector<std::pair<std::string, std::string>>;

std::string row(Format format, const Cells& cells) {
  std::string out;
  put_row(out, format, cells);
  return out;
}

TEST(Escaping, NothingActsOnATerminal) {
  for (const auto& [text, safe] : Cases{{"Zoë 李 😀", "Zoë 李 😀"},
                                        {"a\r\n\tb", "a b"},
                                        {"\x1b[2J\a\x7f", "\uFFFD[2J\uFFFD\uFFFD"},
                                        {"\xC2\x9Bm", "\uFFFDm"},
                                        {"\x9Bm", "\uFFFDm"},
                                        {"\xC0\x9Bm", "\uFFFD\uFFFDm"},
                                        {"cut \xE6\x9D", "cut \uFFFD"},
                                        {{'\xE2', '\x80', '\xAE', 'a', '\0'}, "\uFFFDa\uFFFD"}}) {
    EXPECT_EQ(printable(text), safe);
  }
  EXPECT_EQ(row(Format::text, {"a\tb", "c\nd"}), "a b\tc d\n");
  EXPECT_EQ(write_sheet({{"x", "y"}, {{"a\nb", "c"}}}, Format::text), "x    y\na b  c\n");
}

TEST(Escaping, JsonKeepsControlCharactersButSpellsThemOut) {
  const std::string text = "\xC2\x9B\x7f\x1b";
  std::string out;
  put_json_string(out, text);
  EXPECT_EQ(out, R"("\u009b\u007f\u001b")");
  EXPECT_EQ(nlohmann::json::parse(out), text);
}

TEST(Escaping, CsvHasNumbersButNoFormulas) {
  EXPECT_EQ(row(Format::csv, {"-3", "-", "", " ", "a1-c3", "a=b"}), "-3,-,, ,a1-c3,a=b\n");
  EXPECT_EQ(row(Format::csv, {"a", "@b"}), "a,'@b\n");
  EXPECT_EQ(row(Format::csv, {"=1", "+1", "-1+1", "@a", " =1", "\ta", "\r=1"}),
            "'=1,'+1,'-1+1,'@a,' =1,' a,' =1\n");
  EXPECT_EQ(row(Format::csv, {"=a(\"b\")", "a;=b", "a\n=b"}), "\"'=a(\"\"b\"\")\",\"a;=b\",a =b\n");
}

TEST(Escaping, MarkdownHasNoMarkupButItsOwn) {
  for (const auto& [text, safe] : Cases{{"[1] O! to_move (X) -3 2.5", "[1] O! to_move (X) -3 2.5"},
                                        {"2.5 s", "2.5 s"},
                                        {"# a", "\\# a"},
                                        {"     - a", "\\- a"},
                                        {"===", "\\==="},
                                        {"12. a", "12\\. a"},
                                        {"a\n# b", "a # b"},
                                        {"![a](b)", "![a&#93;(b)"},
                                        {"[a]: b", "[a&#93;: b"},
                                        {"_a_ *b", "&#95;a&#95; &#42;b"},
                                        {"<b>&`\\", "&#60;b&#62;&#38;&#96;&#92;"},
                                        {"ftp://a www.b", "ftp&#58;//a www&#46;b"}}) {
    EXPECT_EQ(prose_line(text, Format::md), safe + '\n');
  }
  const std::string full(80, 'a');
  EXPECT_EQ(paragraph(full + " # b", Format::md), full + "\n\\# b\n");
  EXPECT_EQ(row(Format::md, {"a\\|b", "c\nd"}), "| a&#92;&#124;b | c d |\n");
}

TEST(Escaping, PreformattedLinesStayInTheirBlock) {
  const auto block = [](Format format) {
    return Document({format}).preformatted("```\n<\x1b\n").take();
  };
  EXPECT_EQ(block(Format::md), "``````\n```\n<\uFFFD\n``````\n");
  EXPECT_EQ(block(Format::html), "<pre>```\n&#60;\uFFFD\n</pre>\n");
  EXPECT_EQ(sgf_property("C", "a]\\\n\x1b"), "C[a\\]\\\\\n\uFFFD]");
}

TEST(Escaping, ColourIsAddedAfterTheTextIsMadeSafe) {
  EXPECT_EQ(Document({.colour = true}).line("\x1b[5m OXO (X)").take(),
            "\uFFFD[5m OXO (\x1b[1;31mX\x1b[0m)\n");
}

TEST(SgfResult, IsOneOfTheStandardsValues) {
  for (const auto& [words, value] : Cases{{"B+R", "B+R"},
                                          {"w+resign", "W+R"},
                                          {"W+3.5", "W+3.5"},
                                          {"B+Time", "B+T"},
                                          {"B", "B+"},
                                          {"Draw", "0"},
                                          {"Void", "Void"},
                                          {"1-0", "B+"},
                                          {"0-1", "W+"},
                                          {"1/2-1/2", "0"},
                                          {"*", "?"},
                                          {"Black resigns", "W+R"},
                                          {"White forfeited", "B+F"},
                                          {"second player resigned", "B+R"},
                                          {"White lost on time", "B+T"},
                                          {"先手胜", "B+"},
                                          {"后手胜", "W+"},
                                          {"平局", "0"},
                                          {"Bob wins", "?"},
                                          {"B+1.2.3", "?"},
                                          {"Black wins?", "?"}}) {
    EXPECT_EQ(sgf_result(words), value) << words;
  }
}

}  // namespace
}  // namespace firstmove::report
