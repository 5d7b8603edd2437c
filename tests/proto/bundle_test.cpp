#include "proto/bundle.h"

#include <gtest/gtest.h>

namespace firstmove::workers {
namespace {

using Blocks = std::map<retrograde::Stones, retrograde::Block>;

std::optional<Blocks> blocks_in(const std::string& bundle) {
  const auto frames = proto::frames_in(bundle);
  if (!frames) return std::nullopt;
  Blocks blocks;
  for (const auto& [head, frame] : *frames) {
    const auto block = proto::Packer().unpack(frame, bundle.substr(frame.offset, frame.size));
    if (!block) return std::nullopt;
    blocks[head] = *block;
  }
  return blocks;
}

std::string bundle_of(const Blocks& blocks) {
  proto::BundleWriter bundle;
  for (const auto& [head, block] : blocks)
    bundle.add(head, proto::Packer().pack(std::span(block).first(block.size() - 1)));
  return bundle.finish();
}

TEST(Bundle, IsTheSameWhenJoinedFromParts) {
  proto::BundleWriter joined;
  ASSERT_TRUE(joined.add_all(bundle_of({{{3, 2}, {9, 0}}})));
  ASSERT_TRUE(joined.add_all(bundle_of({{{1, 0}, {7, 8, 0}}, {{7, 0}, {5, 0}}})));
  EXPECT_EQ(joined.finish(), bundle_of({{{1, 0}, {7, 8, 0}}, {{3, 2}, {9, 0}}, {{7, 0}, {5, 0}}}));
}

TEST(Bundle, ReadsBackWholeOrNotAtAll) {
  const Blocks blocks{{{1, 0}, {7, 8, 0}}, {{3, 2}, {9, 0}}};
  const std::string bundle = bundle_of(blocks);
  EXPECT_EQ(blocks_in(bundle), blocks);
  EXPECT_FALSE(blocks_in(std::string(bundle.size(), '\0')));
  for (std::size_t bit = 0; bit < 8 * bundle.size(); ++bit) {
    std::string flipped = bundle;
    flipped[bit / 8] = static_cast<char>(flipped[bit / 8] ^ (1 << (bit % 8)));
    EXPECT_FALSE(blocks_in(flipped)) << bit;
  }
}

}  // namespace
}  // namespace firstmove::workers
