#include "proto/guide_file.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "solver/core/error.h"
#include "tests/support/guided_game.h"

namespace firstmove::proto {
namespace {

using firstmove::testing::GuidedGame;
using ::testing::HasSubstr;

class GuideFile : public ::testing::Test {
 protected:
  GuideFile() {
    std::iota(guide.weights().begin(), guide.weights().end(), -3.5F);
    guide.work = Work{1} << 40U;
    bytes = encode_guide(guide, label_for(game));
  }

  static std::string refusal(const Game& reader, std::string_view file) {
    try {
      guide_for(reader, decode_guide(file));
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  }

  GuidedGame game{"connect4"};
  Guide guide{GuidedGame::kWeights};
  std::string bytes;
};

TEST_F(GuideFile, ReadsBackUnderAnySpellingOfItsGame) {
  const GuidePtr read = guide_for(GuidedGame(" Connect4:7x6:k=4"), decode_guide(bytes));
  EXPECT_EQ(read->work, guide.work);
  EXPECT_TRUE(std::ranges::equal(read->weights(), guide.weights()));
}

TEST_F(GuideFile, IsRefusedWhereverItIsCutOrChanged) {
  EXPECT_EQ(refusal(game, ""), "is empty");
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    if (at > 0) {
      EXPECT_EQ(refusal(game, bytes.substr(0, at)), "is cut off") << at;
    }
    for (int bit = 0; bit < 8; ++bit) {
      std::string changed = bytes;
      changed[at] = static_cast<char>(changed[at] ^ (1 << bit));
      EXPECT_NE(refusal(game, changed), "") << at;
    }
  }
  EXPECT_THAT(refusal(game, bytes + "\n"), HasSubstr("more bytes follow"));
  bytes.back() ^= 1;
  EXPECT_THAT(refusal(game, bytes), HasSubstr("do not match their checksum"));
}

TEST_F(GuideFile, NamesWhatItIsNotFor) {
  EXPECT_THAT(refusal(game, "4453\n"), HasSubstr("is not a guide"));
  EXPECT_THAT(refusal(game, "firstmove guide 12\nanything"), HasSubstr("has version 12"));
  EXPECT_EQ(refusal(GuidedGame("connect4:7x6:k=5"), bytes),
            "is for 'connect4:7x6', and not for 'connect4:7x6:k=5'");
  EXPECT_THAT(refusal(game, encode_guide(Guide(3), label_for(game))), HasSubstr("has 3 weights"));
  for (const float bad : {std::numeric_limits<float>::infinity(), std::nanf("")}) {
    guide.weights()[7] = bad;
    EXPECT_THAT(refusal(game, encode_guide(guide, label_for(game))), HasSubstr("not finite"));
  }
  game.model.name = "toy 2";
  EXPECT_EQ(refusal(game, bytes), "has the model 'toy 1', and this release has 'toy 2'");
}

}  // namespace
}  // namespace firstmove::proto
