// Fills a store with made-up facts about 7x6 Connect Four, or measures one that is so filled.
//
//     firstmove_store fill STORE FIRST END     adds the facts with these numbers
//     firstmove_store read STORE END           looks up random ones, and prints a line of JSON
//
// Their scores are random, so the game has another name in the store. For `firstmove query`, which
// would find such scores to contradict each other, there are also:
//
//     firstmove_store draws STORE END          stores the same positions as draws of the real game
//     firstmove_store rows COUNT END           prints some whose moves do not belie that
#include <fmt/core.h>

#include <algorithm>
#include <array>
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

/// In the order of the keys, which spares RocksDB its compactions.
void fill_with_draws(const Game& game, const std::string& folder, std::uint64_t end) {
  std::vector<std::array<unsigned char, 7>> positions;
  positions.reserve(end);
  for (std::uint64_t number = 0; number < end / kFactsPerFamily; ++number) {
    for (const Fact& fact : family(game, number))
      std::ranges::copy(fact.position.bytes, positions.emplace_back().begin());
  }
  std::ranges::sort(positions);
  storage::KeyValueStore key_values(folder, storage::Access::write);
  std::mt19937_64 random(end);
  for (const auto& bytes : positions) {
    const Position position{{bytes.begin(), bytes.end()}};
    const Fact fact{.position = position,
                    .bounds = {kDraw, kDraw},
                    .move = game.legal_moves(position).front(),
                    .work = random() % (Work{1} << 21U),
                    .lo_run = 1,
                    .hi_run = 1};
    key_values.put(key_of(storage::Record::fact, game.name(), fact.position),
                   storage::encode(fact));
    key_values.commit_if_large();
  }
  key_values.commit();
}

void print_rows(const Game& game, std::uint64_t count, std::uint64_t end) {
  const auto any_child = [&](const Position& position, const auto& holds) {
    return std::ranges::any_of(game.legal_moves(position),
                               [&](Move move) { return holds(game.play(position, move)); });
  };
  const auto is_quiet = [&](const Position& position) {
    return !any_child(position, [&](const Position& child) { return game.finished(child); });
  };
  std::mt19937_64 random(end);
  while (count > 0) {
    const std::vector<Fact> facts = family(game, random() % (end / kFactsPerFamily));
    const Position& position = facts[random() % kFactsPerFamily].position;
    if (!is_quiet(position) || !is_quiet(game.play(position, game.legal_moves(position).front())))
      continue;
    fmt::print("{}\n", game.moves_to(position));
    --count;
  }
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
  } else if (words.size() == 4 && words[1] == "draws") {
    fill_with_draws(*game, words[2], std::stoull(words[3]));
  } else if (words.size() == 4 && words[1] == "rows") {
    print_rows(*game, std::stoull(words[2]), std::stoull(words[3]));
  } else {
    throw InputError(
        "usage: firstmove_store fill STORE FIRST END | read STORE END | draws STORE END | rows "
        "COUNT END");
  }
  return true;
}

}  // namespace firstmove
