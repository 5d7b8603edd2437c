#include "workers/retrograde/layer_shards.h"

#include <algorithm>
#include <array>
#include <set>

#include "database/layered_reader.h"
#include "solver/core/error.h"
#include "solver/retrograde/pass.h"

namespace firstmove::workers {
namespace {

using database::kCodesPerShard;
using retrograde::Code;
using retrograde::Stones;

int owner_of(const Team& team, Stones shard) {
  return static_cast<int>(shard.first % team.exchange.members());
}

/// Calls `visit` with each part of the slots from `first` to `last` that lies in one shard: its
/// first slot, and its size.
void each_part(std::size_t first, std::size_t last, const auto& visit) {
  while (first < last) {
    const std::size_t size = std::min(last - first, kCodesPerShard - (first % kCodesPerShard));
    visit(first, size);
    first += size;
  }
}

retrograde::Block unpack(std::span<const std::string> bundles, proto::Packer& packer) {
  const std::string_view bundle = bundles.empty() ? std::string_view() : bundles.front();
  for (const auto& [head, frame] : proto::frames_in(bundle).value_or(proto::Frames{})) {
    auto block = packer.unpack(frame, bundle.substr(frame.offset, frame.size));
    if (block && block->size() * sizeof(retrograde::Word) >= kCodesPerShard)
      return *std::move(block);
  }
  throw SystemError("a shard of a table is missing or damaged");
}

/// Each message has the place of a part in its shard, and then the part's codes.
std::string bundle_of(const std::vector<std::string>& messages, proto::Packer& packer) {
  std::vector<retrograde::Word> words(kCodesPerShard / sizeof(retrograde::Word));
  for (const std::string_view message : messages) {
    const auto place = values_in<std::size_t>(message.substr(0, sizeof(std::size_t))).front();
    message.copy(reinterpret_cast<char*>(words.data()) + place, kCodesPerShard - place,
                 sizeof place);
  }
  proto::BundleWriter bundle;
  bundle.add({}, packer.pack(words));
  return bundle.finish();
}

}  // namespace

LowerLayer::LowerLayer(Team& team, const Archive& archive, retrograde::Force force, int number)
    : team_(team),
      layer_(*team.game.material(), force),
      own_(team.new_topic()),
      borrowed_(team.new_topic()) {
  if (archive.is_keeper()) {
    const storage::LayerFile file({team.table, number});
    for (const auto& [shard, extent] : file.shards()) {
      if (archive.is_my_turn(shard.first))
        team.exchange.send(owner_of(team, shard), {own_, shard}, file.read(shard));
    }
  }
  team.exchange.gather();
}

LowerLayer::~LowerLayer() {
  team_.inbox.drop(own_);
  team_.inbox.drop(borrowed_);
}

void LowerLayer::borrow(std::span<const Squares> pieces) {
  team_.inbox.drop(borrowed_);
  std::set<Stones> shards;
  for (const Squares own : pieces) {
    for (const retrograde::Layer::Home home : retrograde::homes_after_captures(layer_, own)) {
      each_part(home.row * layer_.width(), (home.row + 1) * layer_.width(),
                [&](std::size_t slot, std::size_t) { shards.insert(database::shard_with(slot)); });
    }
  }
  const Topic requests = team_.new_topic();
  const int self = team_.exchange.self();
  for (const Stones shard : shards)
    team_.exchange.send(owner_of(team_, shard), {requests, shard}, bytes_of<int>({&self, 1}));
  team_.exchange.gather();
  for (const Stones shard : team_.inbox.keys(requests)) {
    const std::vector<std::string> bundles = team_.inbox.read({own_, shard});
    for (const std::string& borrower : team_.inbox.take({requests, shard}))
      team_.exchange.send(values_in<int>(borrower).front(), {borrowed_, shard}, bundles.at(0));
  }
  team_.exchange.gather();
}

std::vector<Code> LowerLayer::after_captures(Squares pieces, proto::Packer& packer) const {
  std::vector<Code> codes;
  const auto add = [&](std::size_t slot, std::size_t size) {
    const retrograde::Block block =
        unpack(team_.inbox.read({borrowed_, database::shard_with(slot)}), packer);
    const Code* const part = reinterpret_cast<const Code*>(block.data()) + (slot % kCodesPerShard);
    codes.insert(codes.end(), part, part + size);
  };
  for (const retrograde::Layer::Home home : retrograde::homes_after_captures(layer_, pieces))
    each_part(home.row * layer_.width(), (home.row + 1) * layer_.width(), add);
  return codes;
}

void store_layer(Team& team, Archive& archive, const retrograde::Layer& layer, int number,
                 std::span<const Code> codes, const retrograde::Counts& counts) {
  // A rank gets about 4 MB of codes in a round.
  const std::size_t members = team.exchange.members();
  const std::size_t round = 128 * kCodesPerShard * members;
  const std::size_t width = layer.width();
  const storage::JournalName journal{storage::JournalName::Kind::results, number};
  std::vector<proto::Packer> packers(team.threads);
  for (std::size_t first = 0; first < layer.slots(); first += round) {
    const std::size_t last = std::min(layer.slots(), first + round);
    const Topic parts = team.new_topic();
    for (std::size_t row = first / width; row * width < last; ++row) {
      if (std::cmp_not_equal(row % members, team.exchange.self())) continue;
      const auto send = [&](std::size_t slot, std::size_t size) {
        const Stones shard = database::shard_with(slot);
        const std::size_t place = slot % kCodesPerShard;
        const auto part = codes.subspan((row / members * width) + (slot % width), size);
        team.exchange.send(owner_of(team, shard), {parts, shard},
                           bytes_of<std::size_t>({&place, 1}) + bytes_of(part));
      };
      each_part(std::max(first, row * width), std::min(last, (row + 1) * width), send);
    }
    team.exchange.gather();
    const std::vector<Stones> shards = team.inbox.keys(parts);
    team.in_parallel(shards.size(), [&](int thread, std::size_t at) {
      storage::Piece piece{{0, static_cast<std::uint64_t>(number)},
                           bundle_of(team.inbox.take({parts, shards[at]}), packers[thread]),
                           shards[at].first == 0 ? counts : retrograde::Counts{}};
      archive.keep(journal, shards[at], {&piece, 1});
    });
  }
  archive.close_journals();
  const std::uint64_t shards = (layer.slots() + kCodesPerShard - 1) / kCodesPerShard;
  archive.write_layers(std::array{number}, {{number, shards}}, ~retrograde::Cells{0});
  archive.remove(journal);
}

}  // namespace firstmove::workers
