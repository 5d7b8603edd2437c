#include "workers/tasks/rows.h"

#include <algorithm>
#include <utility>

#include "solver/core/error.h"

namespace firstmove::workers {
namespace {

/// The places of a shard's `beside`.
constexpr std::size_t kNumbers = 0;
constexpr std::size_t kCodes = 1;
constexpr std::size_t kLower = 2;

std::string bytes_of(const std::vector<std::uint32_t>& numbers) {
  std::string bytes(numbers.size() * sizeof(std::uint32_t), '\0');
  std::copy_n(reinterpret_cast<const char*>(numbers.data()), bytes.size(), bytes.data());
  return bytes;
}

std::vector<std::uint32_t> numbers_in(const std::string& bytes) {
  std::vector<std::uint32_t> numbers(bytes.size() / sizeof(std::uint32_t));
  std::copy_n(bytes.data(), numbers.size() * sizeof(std::uint32_t),
              reinterpret_cast<char*>(numbers.data()));
  return numbers;
}

std::span<const retrograde::Code> part_of(const std::string& bytes, std::size_t at,
                                          std::size_t size) {
  return {reinterpret_cast<const retrograde::Code*>(bytes.data()) + (at * size), size};
}

}  // namespace

Shard shard_of(Rows rows) {
  Shard shard{.layer = rows.ply,
              .key = {static_cast<std::uint64_t>(rows.force.own),
                      static_cast<std::uint64_t>(rows.force.other)},
              .open = std::move(rows.parents)};
  shard.beside.push_back(bytes_of(rows.numbers));
  shard.beside.push_back(std::move(rows.codes));
  shard.beside.push_back(std::move(rows.lower));
  return shard;
}

std::vector<retrograde::Slot> slots_in(const ShardResult& result) {
  return numbers_in(result.spare);
}

ShardResult RowRunner::run(const Material& material, const Shard& shard) {
  const retrograde::Force force{static_cast<int>(shard.key.filled),
                                static_cast<int>(shard.key.first)};
  const auto fits = [&](const retrograde::Pass& pass) { return pass.layer().force() == force; };
  if (std::ranges::none_of(passes_, fits)) {
    if (!passes_.empty() && passes_.front().layer().force() != force.turned()) passes_.clear();
    passes_.emplace_back(material, force);
  }
  retrograde::Pass& pass = *std::ranges::find_if(passes_, fits);

  const std::vector<std::uint32_t> numbers = numbers_in(shard.beside.at(kNumbers));
  const std::size_t width = pass.layer().width();
  const std::size_t lower = shard.layer == 1 ? pass.lower_size() : 0;
  const std::size_t size = numbers.size() * width;
  if (shard.open.size() != size || shard.beside.at(kCodes).size() != size ||
      shard.beside.at(kLower).size() != numbers.size() * lower) {
    throw SystemError("a worker got rows of the wrong size");
  }
  ShardResult result{.id = shard.id};
  result.kept.reserve(size + numbers.size());
  result.kept.append(shard.open).append(numbers.size(), '\0');
  auto* const states = reinterpret_cast<retrograde::State*>(result.kept.data());
  retrograde::Pass::Found found;
  for (std::size_t at = 0; at < numbers.size(); ++at) {
    states[size + at] = pass.run(shard.layer,
                                 {.number = numbers[at],
                                  .codes = part_of(shard.beside[kCodes], at, width),
                                  .parents = {states + (at * width), width},
                                  .lower = part_of(shard.beside[kLower], at, lower)},
                                 found);
  }
  result.spare = bytes_of(found.slots);
  result.counts = found.counts;
  return result;
}

}  // namespace firstmove::workers
