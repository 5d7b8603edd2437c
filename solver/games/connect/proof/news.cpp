#include "solver/games/connect/proof/news.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string_view>
#include <utility>

namespace firstmove::connect {
namespace {

/// The last word of a prover's entries. As the last of an engine's, it would be an empty interval.
constexpr std::uint64_t kEnd = 0xff;
constexpr std::size_t kWord = sizeof(std::uint64_t);
using CellWords = std::array<std::uint64_t, sizeof(Cells) / kWord>;

Cells cells_in(std::span<const std::uint64_t> words) {
  CellWords cells{};
  std::ranges::copy(words.first(cells.size()), cells.begin());
  return std::bit_cast<Cells>(cells);
}

/// The words are the strategy's length in bytes, and then those bytes.
StrategyPtr strategy_in(const Geometry& g, std::span<const std::uint64_t> words) {
  const std::string_view bytes(reinterpret_cast<const char*>(&words[1]), words[0]);
  return decode(g, bytes, {}).strategy;
}

}  // namespace

void News::add(Kind kind, std::uint64_t key, std::span<const std::uint64_t> words,
               const std::string& strategy) {
  const std::size_t head = entries_.size();
  entries_.insert(entries_.end(), {0, key});
  entries_.insert(entries_.end(), words.begin(), words.end());
  if (!strategy.empty()) {
    entries_.push_back(strategy.size());
    const std::size_t first = entries_.size();
    entries_.resize(first + ((strategy.size() + kWord - 1) / kWord));
    std::memcpy(&entries_[first], strategy.data(), strategy.size());
  }
  entries_[head] = (entries_.size() - head - 1) << 8U | static_cast<std::uint64_t>(kind);
}

void News::add_setback(std::uint64_t position, Setback setback) {
  const std::array<std::uint64_t, 2> words{static_cast<std::uint64_t>(setback.level + 1),
                                           setback.detail};
  add(Kind::setback, position, words);
}

void News::add_proof(const Geometry& g, std::uint64_t position, const StrategyPtr& strategy) {
  add(Kind::proof, position, {}, encode(g, {.strategy = strategy}, {}));
}

void News::add_lemma(const Geometry& g, std::uint64_t own, const Cells& carrier,
                     const StrategyPtr& strategy) {
  add(Kind::lemma, own, std::bit_cast<CellWords>(carrier), encode(g, {.strategy = strategy}, {}));
}

void News::add_precedent(std::uint64_t own, const Precedent& precedent) {
  std::vector<std::uint64_t> words{static_cast<std::uint64_t>(precedent.turn.move())};
  for (const std::uint64_t word : std::bit_cast<CellWords>(precedent.defender))
    words.push_back(word);
  add(Kind::precedent, own, words);
}

void News::move_into(SearchResult& result) {
  if (!entries_.empty()) entries_.push_back(kEnd);
  result.entries = std::exchange(entries_, {});
  result.marks = std::exchange(marks_, {});
}

bool News::hear(const Geometry& g, const Entries& entries, Memory& memory) {
  if (entries.empty() || entries.back() != kEnd) return false;
  for (std::span rest(entries); rest.size() > 1; rest = rest.subspan(1 + (rest[0] >> 8U))) {
    const std::uint64_t key = rest[1];
    const std::span words = rest.subspan(2);
    switch (static_cast<Kind>(rest[0] & 255U)) {
      case Kind::setback:
        memory.note(key, {static_cast<int>(words[0]) - 1, static_cast<std::uint32_t>(words[1])});
        break;
      case Kind::proof:
        if (!memory.proof(key)) memory.keep(key, {strategy_in(g, words), {}, true});
        break;
      case Kind::lemma:
        memory.keep_lemma(key, cells_in(words), strategy_in(g, words.subspan(CellWords{}.size())));
        break;
      case Kind::precedent:
        memory.keep_precedent(key,
                              {Stones(static_cast<Move>(words[0])), cells_in(words.subspan(1))});
        break;
    }
  }
  return true;
}

}  // namespace firstmove::connect
