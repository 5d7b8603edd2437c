#include "proto/bundle.h"

#include <gtest/gtest.h>

namespace firstmove::workers {
namespace {

std::optional<retrograde::Blocks> blocks_in(const std::string& bundle) {
  const auto frames =
      proto::frames_in([&](std::size_t at, std::size_t size) { return bundle.substr(at, size); });
  if (!frames) return std::nullopt;
  retrograde::Blocks blocks;
  for (const auto& [head, frame] : *frames) {
    const auto block = proto::Packer().unpack(frame, bundle.substr(frame.offset, frame.size));
    if (!block) return std::nullopt;
    blocks[head] = *block;
  }
  return blocks;
}

TEST(Bundle, ReadsBackWholeOrNotAtAll) {
  const retrograde::Blocks blocks{{{1, 0}, {7, 8, 0}}, {{3, 2}, {9, 0}}};
  proto::Packer packer;
  for (const auto& [head, block] : blocks) packer.add(head, block);
  const std::string bundle = packer.finish();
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
