// Fills a store with made-up facts about 7x6 Connect Four, or measures one that is so filled.
//
//     firstmove_store fill STORE FIRST END     adds the facts with these numbers
//     firstmove_store read STORE END           looks up random ones, and prints a line of JSON
//
// Their scores are random, so the game has another name in the store.
#include <fmt/core.h>

#include <random>
#include <string>
#include <vector>

#include "bench/program.h"
#include "jobs/cluster/clock.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "storage/admin/statistics.h"
#include "storage/facts/disk_store.h"

namespace firstmove {
namespace {

constexpr const char* kName = "made-up4:7x6";
constexpr std::uint64_t kFactsPerFamily = 16;

/// As in a proof, facts come in families: some steps of a line, with a few of the replies at each.
std::vector<Fact> family(const Game& game, std::uint64_t number) {
  std::mt19937_64 random(number);
  std::vector<Fact> facts;
  Position position = game.start();
  const std::uint64_t first_ply = 16 + (random() % 6);
  for (std::uint64_t ply = 0; facts.size() < kFactsPerFamily; ++ply) {
    const std::vector<Move> moves = game.legal_moves(position);
    const std::size_t start = random();
    Position next = game.start();
    const std::size_t wanted = ply < first_ply ? 1 : 3;
    for (std::size_t tried = 0, found = 0; tried < moves.size() && found < wanted; ++tried) {
      const Position child = game.play(position, moves[(start + tried) % moves.size()]);
      if (game.finished(child)) continue;
      next = child;
      ++found;
      if (ply < first_ply || facts.size() == kFactsPerFamily) continue;
      // One bound near a draw, and a cost with a long tail above the least that is stored.
      const Interval limits = game.limits(child);
      const Score bound{static_cast<int>(random() % 2)};
      const bool yes = random() % 2 == 0;
      facts.push_back(
          {.position = game.fold(child).position,
           .bounds = yes ? Interval{bound, limits.hi} : Interval{limits.lo, bound.below()},
           .move = yes ? std::optional(moves[random() % moves.size()]) : std::nullopt,
           .work = ((Work{1} << 25U) / (1 + (random() % 1024))) + (random() % 64),
           .lo_run = 1,
           .hi_run = 1});
    }
    position = next;
    if (position == game.start()) ply = 0;
  }
  return facts;
}

void fill(const Game& game, const std::string& folder, std::uint64_t first, std::uint64_t end) {
  storage::KeyValueStore key_values(folder, storage::Access::write);
  for (std::uint64_t number = first / kFactsPerFamily; number < end / kFactsPerFamily; ++number) {
    for (const Fact& fact : family(game, number))
      key_values.put(key_of(storage::Record::fact, kName, fact.position), storage::encode(fact));
    key_values.commit_if_large();
  }
  key_values.commit();
}

void read(const Game& game, const std::string& folder, std::uint64_t end) {
  constexpr std::size_t kLookUps = 300'000;
  std::mt19937_64 random(end);
  std::vector<Position> positions(kLookUps);
  for (Position& position : positions) {
    position =
        family(game, random() % (end / kFactsPerFamily))[random() % kFactsPerFamily].position;
  }
  auto start = jobs::Clock::now();
  const storage::DiskStore store(folder, kName);
  const double opening = jobs::seconds_since(start);
  const auto rate = [&](bool stored) {
    start = jobs::Clock::now();
    std::size_t found = 0;
    for (const Position& position : positions) found += store.find(position) ? 1 : 0;
    if (stored && found != kLookUps) throw SystemError("some facts are missing");
    return static_cast<double>(kLookUps) / jobs::seconds_since(start);
  };
  const double hits = rate(true);
  // One more stone nearly always leads out of the store.
  for (Position& position : positions) {
    const std::vector<Move> moves = game.legal_moves(position);
    position = game.fold(game.play(position, moves[random() % moves.size()])).position;
  }
  const double misses = rate(false);
  fmt::print(R"({{"bytes":{},"opening":{:.4f},"hits":{:.0f},"children":{:.0f}}})"
             "\n",
             storage::bytes_in(folder), opening, hits, misses);
}

}  // namespace

bool run_benchmark(const std::vector<std::string>& words) {
  const auto game = make_game("connect4");
  if (words.size() == 5 && words[1] == "fill") {
    fill(*game, words[2], std::stoull(words[3]), std::stoull(words[4]));
  } else if (words.size() == 4 && words[1] == "read") {
    read(*game, words[2], std::stoull(words[3]));
  } else {
    throw InputError("usage: firstmove_store fill STORE FIRST END | read STORE END");
  }
  return true;
}

}  // namespace firstmove
