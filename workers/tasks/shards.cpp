#include "workers/tasks/shards.h"

#include <string_view>

#include "solver/core/error.h"
#include "workers/tasks/rows.h"

namespace firstmove::workers {
namespace {

using retrograde::Block;
using retrograde::Blocks;
using retrograde::Stones;

std::size_t bytes_of(const Blocks& blocks) {
  constexpr std::size_t kEntry = 96;
  std::size_t bytes = 0;
  for (const auto& [head, block] : blocks)
    bytes += kEntry + (block.size() * sizeof(retrograde::Word));
  return bytes;
}

[[noreturn]] void reject() {
  throw SystemError("a shard was damaged during the run; the same command finds and rebuilds it");
}

/// The blocks of some bundles, still packed.
class Packed {
 public:
  explicit Packed(std::span<const std::string> bundles) {
    for (const std::string& bundle : bundles) {
      if (bundle.empty()) continue;
      const auto frames = proto::frames_in(
          [&](std::size_t offset, std::size_t size) { return bundle.substr(offset, size); });
      if (!frames) reject();
      for (const auto& [head, frame] : *frames) {
        if (frame.offset > bundle.size()) reject();
        blocks.try_emplace(head, frame, std::string_view(bundle).substr(frame.offset, frame.size));
      }
    }
  }

  std::map<Stones, std::pair<proto::Frame, std::string_view>> blocks;
};

}  // namespace

bool HeldShards::put(const Shard& shard, Blocks blocks) {
  const std::size_t bytes = bytes_of(blocks);
  const std::scoped_lock lock(mutex_);
  if (bytes > room_) return false;
  room_ -= bytes;
  shards_.emplace(std::pair(shard.stage, shard.key), std::move(blocks));
  return true;
}

Blocks HeldShards::take(const Shard& shard) {
  const std::scoped_lock lock(mutex_);
  while (!shards_.empty() && shards_.begin()->first.first + 1 < shard.stage) {
    room_ += bytes_of(shards_.extract(shards_.begin()).mapped());
  }
  if (!shard.held) return {};
  auto entry = shards_.extract({shard.stage - 1, shard.key});
  if (!entry) throw SystemError("a worker was asked for a shard that it does not hold");
  room_ += bytes_of(entry.mapped());
  return std::move(entry.mapped());
}

class ShardRunner::Table {
 public:
  Table(const Game& game, const Shard& shard, Isa isa)
      : root_(shard.root),
        precision_(shard.precision),
        layout_(game, root_),
        sweeper_(layout_, precision_, isa) {}

  [[nodiscard]] bool has(const Shard& shard) const {
    return shard.root == root_ && shard.precision == precision_;
  }

  Blocks forwards(const Shard& shard, const Blocks& held, ShardResult& result) {
    Blocks reached = shard.layer == 0 ? retrograde::Sweeper::root() : Blocks{};
    for (const auto& [head, open] : held)
      sweeper_.advance(shard.layer - 1, head, open, shard.key, reached);
    const Packed beside(shard.beside);
    for (const auto& [head, packed] : beside.blocks) {
      sweeper_.advance(shard.layer - 1, head, unpack(packed), shard.key, reached);
    }
    if (shard.layer > 0) result.counts = sweeper_.close(shard.layer, reached);
    for (const auto& [head, open] : reached) kept_.add(head, open);
    result.kept = kept_.finish();
    return reached;
  }

  Blocks backwards(const Shard& shard, Blocks next, ShardResult& result) {
    const Packed beside(shard.beside);
    const auto results_of = [&](Stones head) -> const Block* {
      if (const auto known = next.find(head); known != next.end()) return &known->second;
      const auto packed = beside.blocks.find(head);
      if (packed == beside.blocks.end()) return nullptr;
      return &(next[head] = sweeper_.restore(shard.layer + 1, head, unpack(packed->second)));
    };
    Blocks results;
    const Packed open({&shard.open, 1});
    for (const auto& [head, packed] : open.blocks) {
      const Block& block = results[head] =
          sweeper_.resolve(shard.layer, head, unpack(packed), results_of, result.counts);
      (layout_.keeps(head) ? kept_ : spare_).add(head, sweeper_.condense(shard.layer, block));
    }
    result.kept = kept_.finish();
    result.spare = spare_.finish();
    return results;
  }

 private:
  Block unpack(const std::pair<proto::Frame, std::string_view>& packed) {
    std::optional<Block> block = kept_.unpack(packed.first, packed.second);
    if (!block) reject();
    return *std::move(block);
  }

  Position root_;
  Precision precision_;
  retrograde::Layout layout_;
  retrograde::Sweeper sweeper_;
  proto::Packer kept_;
  proto::Packer spare_;
};

ShardRunner::ShardRunner(const Game& game, Isa isa, HeldShards& held)
    : game_(game), isa_(isa), held_(held) {}

ShardRunner::~ShardRunner() = default;

ShardResult ShardRunner::run(const Shard& shard) {
  if (const Material* material = game_.material()) {
    if (!rows_) rows_ = std::make_unique<RowRunner>();
    return rows_->run(*material, shard);
  }
  if (!table_ || !table_->has(shard)) table_ = std::make_unique<Table>(game_, shard, isa_);
  ShardResult result{.id = shard.id};
  Blocks made = shard.backwards ? table_->backwards(shard, held_.take(shard), result)
                                : table_->forwards(shard, held_.take(shard), result);
  result.held = !made.empty() && held_.put(shard, std::move(made));
  return result;
}

}  // namespace firstmove::workers
