#include "solver/games/connect/proof/winning_strategy.h"

#include <cstdint>
#include <unordered_map>
#include <utility>

namespace firstmove::connect {
namespace {

constexpr std::uint32_t kVersion = 1;
/// The kind of a witness is its side, plus this if it has no strategy.
constexpr std::uint32_t kBlocking = 2;
constexpr unsigned kMore = 128;

void put_number(std::string& out, std::uint32_t number) {
  for (; number >= kMore; number /= kMore) out += static_cast<char>(kMore | (number % kMore));
  out += static_cast<char>(number);
}

/// Writes each distinct strategy once, after the strategies that it uses.
class Writer {
 public:
  Writer(const Geometry& g, Symmetry symmetry, std::string& out)
      : g_(g), symmetry_(symmetry), out_(out) {}

  std::uint32_t number_of(const WinningStrategy& strategy) {
    if (const auto known = by_address_.find(&strategy); known != by_address_.end()) {
      return known->second;
    }
    std::string record;
    put_stones(record, strategy.turn);
    put_number(record, (2 * strategy.cases.size()) + (strategy.all_blocks ? 1 : 0));
    for (const Case& each : strategy.cases) {
      put_stones(record, each.reply);
      put_number(record, number_of(*each.then));
    }
    const auto [entry, is_new] = by_content_.try_emplace(record, by_content_.size());
    if (is_new) out_ += record;
    return by_address_[&strategy] = entry->second;
  }

 private:
  void put_stones(std::string& out, const Stones& stones) const {
    put_number(out, static_cast<std::uint32_t>(g_.image(stones, symmetry_).move()));
  }

  const Geometry& g_;
  Symmetry symmetry_;
  std::string& out_;
  std::unordered_map<const WinningStrategy*, std::uint32_t> by_address_;
  std::unordered_map<std::string, std::uint32_t> by_content_;
};

class Reader {
 public:
  Reader(const Geometry& g, std::string_view bytes, Symmetry symmetry)
      : g_(g), bytes_(bytes), symmetry_(symmetry) {}

  Witness witness() {
    if (number() != kVersion) return {};
    const std::uint32_t kind = number();
    if (kind >= kBlocking) return {};
    const auto attacker = static_cast<Side>(kind);
    while (sound_ && !bytes_.empty()) read_strategy();
    return {attacker, sound_ && !strategies_.empty() ? strategies_.back() : nullptr};
  }

 private:
  void read_strategy() {
    WinningStrategy strategy{.turn = stones()};
    const std::uint32_t head = number();
    strategy.all_blocks = head % 2 != 0;
    while (sound_ && strategy.cases.size() < head / 2) {
      const Stones reply = stones();
      const std::uint32_t then = number();
      sound_ = sound_ && then < strategies_.size();
      if (sound_) strategy.cases.push_back({reply, strategies_[then]});
    }
    strategies_.push_back(std::make_shared<WinningStrategy>(std::move(strategy)));
  }

  Stones stones() {
    Stones result;
    for (const Cell cell : Stones(static_cast<Move>(number()))) {
      sound_ = sound_ && cell >= 0 && cell < g_.shape.cells();
      if (sound_) result.add(g_.image(cell, symmetry_));
    }
    return result;
  }

  std::uint32_t number() {
    std::uint32_t value = 0;
    for (unsigned shift = 0; shift < 32 && !bytes_.empty(); shift += 7) {
      const auto byte = static_cast<unsigned char>(bytes_.front());
      bytes_.remove_prefix(1);
      value |= (byte % kMore) << shift;
      if (byte < kMore) return value;
    }
    sound_ = false;
    return 0;
  }

  const Geometry& g_;
  std::string_view bytes_;
  Symmetry symmetry_;
  std::vector<StrategyPtr> strategies_;
  bool sound_ = true;
};

}  // namespace

std::string encode(const Geometry& g, const Witness& witness, Symmetry symmetry) {
  std::string out;
  put_number(out, kVersion);
  put_number(out, index(witness.attacker));
  Writer(g, symmetry, out).number_of(*witness.strategy);
  return out;
}

Witness decode(const Geometry& g, std::string_view bytes, Symmetry symmetry) {
  return Reader(g, bytes, symmetry).witness();
}

std::string blocking_witness(Side blocker) {
  std::string out;
  put_number(out, kVersion);
  put_number(out, kBlocking + index(blocker));
  return out;
}

}  // namespace firstmove::connect
