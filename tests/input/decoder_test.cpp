#include "input/text/decoder.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "input/text/text.h"
#include "input/text/toml.h"
#include "solver/core/error.h"

namespace firstmove::input {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::string in_pieces(std::string_view bytes, std::size_t size,
                      DeclaredCharset declared = nullptr) {
  Decoder decoder(declared);
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += size)
    text += decoder.add(bytes.substr(at, size), false);
  return text + decoder.add({}, true);
}

std::string utf16(std::u16string_view text, bool big) {
  std::string bytes;
  for (const char16_t unit : text)
    bytes +=
        {static_cast<char>(big ? unit >> 8U : unit), static_cast<char>(big ? unit : unit >> 8U)};
  return bytes;
}

/// A few short lines of what batches are made of.
std::string random_ascii(std::mt19937_64& random) {
  const std::array<std::string_view, 14> parts{"4",  "53", "1",    "d",   "e2",    " ",   ",",
                                               "\t", "\n", "the ", "er ", "moves", "de ", "# "};
  std::string text = "7";
  for (auto count = random() % 12; count > 0; --count) text += parts.at(random() % parts.size());
  return text;
}

TEST(Decoder, ReadsEveryEncodingWholeAndInPieces) {
  const std::string text =
      "moves,note\n4453,the opening that J\u00f6rg played in the caf\u00e9 \u00e0 Z\u00fcrich\n";
  const std::u16string wide =
      u"moves,note\r\n4453,the opening that J\u00f6rg played in the caf\u00e9 \u00e0 "
      u"Z\u00fcrich\r\n";
  for (const std::string& bytes :
       {text, "\xEF\xBB\xBF" + text, utf16(wide, false), utf16(wide, true),
        utf16(u"\uFEFF" + wide, false), utf16(u"\uFEFF" + wide, true),
        std::string(
            "moves,note\r4453,the opening that J\xF6rg played in the caf\xE9 \xE0 Z\xFCrich\r")}) {
    EXPECT_EQ(decoded(bytes), text);
    for (const std::size_t size : {1, 2, 3, 7, 1000}) EXPECT_EQ(in_pieces(bytes, size), text);
  }
  EXPECT_EQ(decoded("the \x93only\x94 move costs \x80"
                    "5"),
            "the \u201conly\u201d move costs \u20ac5");
}

TEST(Decoder, DetectsGb18030InACompetitionRecord) {
  const std::string bytes =
      "{[C6][\xD6\xD0\xB9\xFA\xB4\xF3\xD1\xA7][\xB1\xB1\xBE\xA9\xB4\xF3\xD1\xA7]"
      "[\xCF\xC8\xCA\xD6\xCA\xA4];B(J,10)}\n";
  const std::string text =
      "{[C6][\u4e2d\u56fd\u5927\u5b66][\u5317\u4eac\u5927\u5b66][\u5148\u624b\u80dc];B(J,10)}\n";
  EXPECT_EQ(decoded(bytes), text);
  EXPECT_EQ(in_pieces(bytes, 5), text);
}

TEST(Decoder, ADeclaredCharsetIsUsed) {
  EXPECT_EQ(decoded("\xC4\xC1", "KOI8-R"), "\u0434\u0430");
  const auto declared = [](std::string_view bytes) {
    return std::string(bytes.starts_with("koi") ? "KOI8-R" : "");
  };
  EXPECT_EQ(in_pieces("koi\n\xC4\xC1", 1, declared), "koi\n\u0434\u0430");
  EXPECT_THAT([] { return decoded("44", "klingon"); },
              ThrowsMessage<InputError>(HasSubstr("'klingon' is unknown")));
}

TEST(Decoder, AsciiAndUtf8WithAFewOtherCharactersAlwaysComeThrough) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 1500; ++round) {
    std::string text = random_ascii(random);
    if (round % 2 == 0) text.insert(random() % (text.size() + 1), "\u00e9\u00fc\u7532\U0001F600");
    ASSERT_EQ(decoded(text), text);
    ASSERT_EQ(in_pieces(text, 1 + (random() % 9)), text);
  }
}

TEST(Decoder, Utf8MayFirstShowLateInALongFile) {
  std::string text;
  while (text.size() < 200'000) text += "4453,this is the end of the line and that is that\n";
  text += "44,d\u00e9j\u00e0 vu \u00e0 l'\u00e9cole\n" + text;
  EXPECT_TRUE(decoded(text) == text);
  EXPECT_TRUE(in_pieces(text, 65536) == text);
}

TEST(Decoder, ATinyFileMayBeRefusedButItsAsciiIsNeverChanged) {
  std::mt19937_64 random(2);
  int read = 0;
  for (int round = 0; round < 1000; ++round) {
    const std::string text = random_ascii(random);
    const std::u16string wide(text.begin(), text.end());
    const bool legacy = round % 3 == 2;
    const std::string bytes = legacy ? "\xE9" + text : utf16(wide, round % 3 == 1);
    try {
      std::string found = round % 2 == 0 ? decoded(bytes) : in_pieces(bytes, 1 + (random() % 9));
      refuse_binary(found);
      std::erase_if(found, [](signed char c) { return c < 0; });
      // Taken for UTF-32, it has no ASCII, and so no moves.
      if (found.empty()) continue;
      ASSERT_EQ(found, text);
      ++read;
    } catch (const InputError& error) {
      ASSERT_THAT(error.what(), HasSubstr("UTF-8"));
    }
  }
  EXPECT_GT(read, 750);
}

TEST(Decoder, GivesEachLineAsSoonAsItIsWhole) {
  Decoder decoder;
  EXPECT_EQ(decoder.add("4\n", false), "4\n");
  EXPECT_EQ(decoder.add("45\r", false), "45\n");
  EXPECT_EQ(decoder.add("\n\u00e9\n", false), "\u00e9\n");
}

TEST(Decoder, RefusesBinary) {
  using namespace std::string_literals;
  for (const std::string& bytes : {"PK\3\4\x14\0\6\0\b\0\0\0!\0"s, "\x1F\x8B\b\0\0\0\0\0\0\3\xED"s,
                                   "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0"s}) {
    EXPECT_THAT([&] { return decoded(bytes); }, ThrowsMessage<InputError>(HasSubstr("binary")));
  }
}

TEST(Toml, KeysHaveNoCaseAndKeepTheirLines) {
  const toml::table table = parse_toml("Version = 1\n[[TASK]]\nGame = 'Hex'\nx = [{A = 2}]\n");
  EXPECT_EQ(table["version"].value<int>(), 1);
  EXPECT_EQ(table["task"][0]["game"].value<std::string>(), "Hex");
  EXPECT_EQ(table["task"][0]["game"].node()->source().begin.line, 3);
  EXPECT_EQ(table["task"][0].node()->source().begin.line, 2);
  EXPECT_EQ(table["task"][0]["x"][0]["a"].value<int>(), 2);
  EXPECT_THAT([] { return parse_toml("[a]\nGame = 1\n\nGAME = 2\n"); },
              ThrowsMessage<InputError>(HasSubstr("line 4: 'game' is given twice")));
}

}  // namespace
}  // namespace firstmove::input
