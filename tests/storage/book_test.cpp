#include "storage/books/book.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "proto/seal.h"
#include "storage/books/books.h"
#include "storage/books/cost_log.h"
#include "tests/support/scratch.h"

namespace firstmove::storage {
namespace {

using ::testing::HasSubstr;
using testing::read_file;
using testing::Scratch;
using ::testing::ThrowsMessage;
using testing::write_file;

/// Of few letters and of several lengths, so that keys share bytes and begin one another.
Position random_position(std::mt19937& random) {
  Position position{std::string(random() % 8 == 0 ? 40 : random() % 6, '\0')};
  for (char& byte : position.bytes) byte = static_cast<char>(85 * (random() % 4));
  return position;
}

std::map<std::string, Fact> random_facts(std::size_t count, std::mt19937& random) {
  std::map<std::string, Fact> facts;
  while (facts.size() < count) {
    const int lo = static_cast<int>(random() % 255) - 127;
    Fact fact{random_position(random),
              {Score{lo}, Score{lo + static_cast<int>(random() % (128 - lo))}}};
    if (random() % 2 == 0)
      fact.move = static_cast<Move>(random() % 2 == 0 ? 0 : ~0U - (random() % 3));
    facts[fact.position.bytes] = fact;
  }
  return facts;
}

std::string book_of(const std::map<std::string, Fact>& facts, std::string_view game = "game") {
  std::vector<Fact> list;
  for (const auto& [key, fact] : facts) list.insert(list.begin(), fact);
  return encode_book(game, "a note", list);
}

TEST(Book, FindsExactlyWhatWasWritten) {
  const Scratch folder;
  std::mt19937 random(1);
  for (const std::size_t count : {0, 1, 2, 64, 65, 500, 1500}) {
    const auto facts = random_facts(count, random);
    write_file(folder / "book", book_of(facts));
    const Book book(folder / "book");
    EXPECT_EQ(book.game(), "game");
    ASSERT_EQ(book.facts().size(), count);
    for (const Fact& fact : book.facts()) EXPECT_EQ(fact, facts.at(fact.position.bytes));
    for (const auto& [key, fact] : facts) EXPECT_EQ(book.find({key}), fact);
    for (int attempt = 0; attempt < 500; ++attempt) {
      const Position position = random_position(random);
      EXPECT_EQ(book.find(position).has_value(), facts.contains(position.bytes));
    }
  }
}

TEST(Book, KeysThatLieCloseTogetherTakeAFewBitsEach) {
  const Scratch folder;
  std::mt19937 random(4);
  std::map<std::string, Fact> facts;
  // The steps carry into up to eight of the bytes before.
  const auto key_of = [](__uint128_t number) {
    std::string key;
    for (int byte = 0; byte < 10; ++byte, number >>= 8U)
      key.insert(0, 1, static_cast<char>(number));
    return key;
  };
  for (const unsigned bits : {24, 56, 64}) {
    __uint128_t number = (__uint128_t{1} << bits) - 300'000;
    for (int count = 0; count < 3000; ++count, number += random() % 2 == 0 ? 2 : 400)
      facts[key_of(number)] = {{key_of(number)}, {kDraw, kDraw}};
  }
  write_file(folder / "book", book_of(facts));
  EXPECT_LT(8 * read_file(folder / "book").size(), 3 * facts.size());
  const Book book(folder / "book");
  for (auto [key, fact] : facts) {
    ASSERT_EQ(book.find(fact.position), fact);
    ++fact.position.bytes.back();
    ASSERT_FALSE(book.find(fact.position));
  }
}

TEST(Book, RefusesEveryChangedByteAndEveryCut) {
  const Scratch folder;
  std::mt19937 random(2);
  const std::string whole = book_of(random_facts(3, random));
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] = static_cast<char>(changed[at] ^ 4);
    for (const std::string& bytes : {changed, whole.substr(0, at)}) {
      write_file(folder / "bad", bytes);
      EXPECT_THAT([&] { Book(folder / "bad"); }, ThrowsMessage<InputError>(HasSubstr("bad'")));
    }
  }
}

TEST(Book, NamesALaterFormat) {
  const Scratch folder;
  const std::string body = "firstmove book 3\nanything";
  write_file(folder / "book", body + proto::seal_of(body));
  EXPECT_THAT([&] { Book(folder / "book"); }, ThrowsMessage<InputError>(HasSubstr("format 3")));
}

TEST(Books, LeaveOutADamagedOneOfAFolderAndNameIt) {
  const Scratch folder;
  std::mt19937 random(3);
  const auto facts = random_facts(5, random);
  write_file(folder / "a-1.book", book_of(facts, "a:1"));
  write_file(folder / "b.book", book_of(facts, "b") + "\n");
  std::vector<std::string> remarks;
  Books books;
  books.add_folder(folder / "", "", [&](const std::string& text) { remarks.push_back(text); });
  EXPECT_THAT(remarks, ::testing::ElementsAre(HasSubstr("b.book' is damaged")));
  EXPECT_TRUE(books.of("b").empty());
  EXPECT_EQ(books.of("a:1").find({facts.begin()->first}), facts.begin()->second);
  EXPECT_THAT([&] { books.add(folder / "a-1.book", "c"); },
              ThrowsMessage<InputError>(HasSubstr("is of a:1, not c")));
}

TEST(CostLog, GoesOnAfterARecordThatWasCutShort) {
  const Scratch folder;
  const auto open = [&] { return CostLog(folder / "store", "a:1", Precision::exact); };
  open().add({{{"kept"}, {7, true}}, {{"raised"}, {8, false}}});
  open().add({{{"lost"}, {9, true}}});
  const auto file = folder / "store" / "books" / "a-1.exact.costs";
  write_file(file, read_file(file).substr(0, read_file(file).size() - 1));
  open().add({{{"raised"}, {80, false}}});

  const CostLog log = open();
  const Cost kept = log.find({"kept"}).value_or(Cost{});
  const Cost raised = log.find({"raised"}).value_or(Cost{});
  EXPECT_EQ(std::pair(kept.nodes, kept.solved), std::pair(Work{7}, true));
  EXPECT_EQ(std::pair(raised.nodes, raised.solved), std::pair(Work{80}, false));
  EXPECT_FALSE(log.find({"lost"}));
}

}  // namespace
}  // namespace firstmove::storage
