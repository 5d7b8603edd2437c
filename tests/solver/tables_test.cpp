// A table may forget, but whatever it says must be what was stored under that very key.
#include <gtest/gtest.h>

#include <atomic>
#include <random>
#include <thread>
#include <vector>

#include "solver/search/bounds_table.h"
#include "solver/search/growing_table.h"
#include "solver/search/numbers_table.h"
#include "solver/solver.h"

namespace firstmove::search {
namespace {

template <class TableType, std::size_t kKeyWords>
struct Kind {
  using Table = TableType;
  static constexpr std::size_t kWords = kKeyWords;
};

template <class K>
class Tables : public ::testing::Test {
 protected:
  using Table = typename K::Table;

  /// Keys of two words share their first word in fours.
  static Key<K::kWords> key_of(std::uint64_t number) {
    Key<K::kWords> key;
    key.front() = (number / 4) + 1;
    key.back() = (number + 1) * 0x2545f4914f6cdd1dULL;
    return key;
  }

  static Interval bounds_of(std::uint64_t number) {
    const Score score{static_cast<int>(number % 61) - 30};
    return {score, score};
  }

  static bool says_nothing(Interval bounds) {
    return bounds.lo < Score{-PackedTable::kMaxScore} && bounds.hi > Score{PackedTable::kMaxScore};
  }

  /// Returns how many of the first `count` numbers the table has.
  static std::uint64_t count_kept(const Table& table, std::uint64_t count) {
    std::uint64_t kept = 0;
    for (std::uint64_t number = 0; number < count; ++number) {
      const Interval found = table.find(key_of(number));
      if (says_nothing(found)) continue;
      EXPECT_EQ(found, bounds_of(number)) << number;
      ++kept;
    }
    return kept;
  }
};

using Kinds = ::testing::Types<Kind<PackedTable, 1>, Kind<WideTable<1>, 1>, Kind<WideTable<2>, 2>>;
TYPED_TEST_SUITE(Tables, Kinds);

TYPED_TEST(Tables, KeepBothEndsOfAnInterval) {
  const GrowingTable<typename TypeParam::Table> growing(kMebibyte);
  const auto& table = growing.current();
  const auto key = this->key_of(7);
  EXPECT_TRUE(this->says_nothing(table.find(key)));
  table.store(key, {Score{-30}, kHighestScore}, 1);
  table.store(key, {kLowestScore, Score{30}}, 1);
  EXPECT_EQ(table.find(key), (Interval{Score{-30}, Score{30}}));
  table.store(key, {Score{2}, kHighestScore}, 1);
  table.store(key, {Score{1}, Score{5}}, 1);
  EXPECT_EQ(table.find(key), (Interval{Score{2}, Score{5}}));
}

TYPED_TEST(Tables, NeverConfuseKeysWhenOverfull) {
  const GrowingTable<typename TypeParam::Table> growing(kMebibyte);
  constexpr std::uint64_t kCount = 400'000;
  for (std::uint64_t number = 0; number < kCount; ++number) {
    growing.current().store(this->key_of(number), this->bounds_of(number), number % 1000);
  }
  const std::uint64_t kept = this->count_kept(growing.current(), 2 * kCount);
  EXPECT_GT(kept, kCount / 10);
  EXPECT_LT(kept, kCount / 2);
}

TYPED_TEST(Tables, KeepACostlyEntryAmongCheapOnes) {
  const GrowingTable<typename TypeParam::Table> growing(kMebibyte);
  for (std::uint64_t number = 0; number < 400'000; ++number) {
    growing.current().store(this->key_of(number), this->bounds_of(number), number == 0 ? 9999 : 1);
  }
  EXPECT_EQ(this->count_kept(growing.current(), 1), 1);
}

TYPED_TEST(Tables, CarryTheirEntriesThroughGrowth) {
  // The last level has a number of buckets that is no power of two.
  GrowingTable<typename TypeParam::Table> growing((70 * kMebibyte) + 12345);
  constexpr std::uint64_t kCount = 20'000;
  for (std::uint64_t number = 0; number < kCount; ++number) {
    growing.current().store(this->key_of(number), this->bounds_of(number), 1);
  }
  const std::uint64_t kept = this->count_kept(growing.current(), 2 * kCount);
  for (int level = 0; level < 2; ++level) {
    const std::size_t buckets = growing.current().buckets();
    growing.note(2 * kMebibyte);
    while (growing.copy_some()) {
    }
    EXPECT_GT(growing.current().buckets(), buckets);
    EXPECT_GE(this->count_kept(growing.current(), 2 * kCount), kept - 5);
  }
}

TYPED_TEST(Tables, StayTrueWhileThreadsWriteAndGrowThem) {
  GrowingTable<typename TypeParam::Table> growing(10 * kMebibyte);
  // Keys that all fall into a few buckets make the threads collide.
  std::vector<std::uint64_t> crowded;
  for (std::uint64_t number = 0; crowded.size() < 32; ++number) {
    if (hash_of(this->key_of(number)) >> 48U == 0) crowded.push_back(number);
  }
  std::atomic<int> wrong = 0;
  std::atomic<int> right = 0;
  const auto work = [&](std::uint64_t seed) {
    std::mt19937_64 random(seed);
    const auto pick = [&] {
      return random() % 4 == 0 ? random() % 100'000 : crowded[random() % 32];
    };
    for (int step = 0; step < 100'000; ++step) {
      const auto table = growing.current();
      const std::uint64_t stored = pick();
      table.store(this->key_of(stored), this->bounds_of(stored), random() % 100);
      const std::uint64_t asked = pick();
      const Interval found = table.find(this->key_of(asked));
      if (!this->says_nothing(found)) ++(found == this->bounds_of(asked) ? right : wrong);
      growing.note(1);
      growing.copy_some();
    }
  };
  {
    const std::array threads{std::jthread(work, 1), std::jthread(work, 2), std::jthread(work, 3)};
  }
  EXPECT_EQ(wrong, 0);
  EXPECT_GT(right, 1000);
}

TEST(PackedTable, TellsApartHashesThatDifferInOneBit) {
  // The inverse of `hash_of`, which so proves to be a bijection.
  const auto key_with = [](std::uint64_t hash) {
    const std::uint64_t mixed = hash * 0xf1de83e19937733dULL;
    return Key<1>{mixed ^ (mixed >> 29U) ^ (mixed >> 58U)};
  };
  const Interval draw{kDraw, kDraw};
  for (const std::size_t bytes : {PackedTable::kLeastBytes, PackedTable::kLeastBytes + 48}) {
    const MappedMemory memory(bytes);
    const PackedTable table(memory.data(), bytes);
    constexpr std::uint64_t kHash = 0x123456789abcdef1ULL;
    ASSERT_EQ(hash_of(key_with(kHash)), kHash);
    table.store(key_with(kHash), draw, 1);
    EXPECT_EQ(table.find(key_with(kHash)), draw);
    for (unsigned bit = 0; bit < 64; ++bit) {
      EXPECT_NE(table.find(key_with(kHash ^ (1ULL << bit))), draw) << bit;
    }
  }
}

TEST(NumbersTable, KeepsNumbersForOneThresholdUntilTheyAreForgotten) {
  const GrowingTable<NumbersTable<1>> growing(kMebibyte);
  const NumbersTable<1>& table = growing.current();
  table.store({5}, kDraw, {3, NumbersTable<1>::kMaxNumber, 64});
  const auto entry = table.find({5}, kDraw).value_or(NumbersTable<1>::Entry{});
  EXPECT_EQ(entry.proof, 3);
  EXPECT_EQ(entry.disproof, NumbersTable<1>::kMaxNumber);
  EXPECT_EQ(entry.work, 64);
  EXPECT_FALSE(table.find({5}, kSlowestWin));
  EXPECT_FALSE(table.find({6}, kDraw));
  table.forget({5});
  EXPECT_FALSE(table.find({5}, kDraw));
}

}  // namespace
}  // namespace firstmove::search
