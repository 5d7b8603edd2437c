// The bytes of a guide: in a user's file, in the store and between ranks. docs/formats.md
// describes them.
#pragma once

#include <string>
#include <string_view>

#include "solver/game.h"

namespace firstmove::proto {

/// What a guide is for: the canonical name of its game, and the name of its GuideModel.
struct GuideLabel {
  std::string game{};
  std::string model{};
};

struct LabelledGuide {
  GuideLabel label;
  GuidePtr guide;
};

/// Throws InputError if the game takes no guide.
GuideModel model_of(const Game& game);
GuideLabel label_for(const Game& game);

bool is_finite(const Guide& guide);

std::string encode_guide(const Guide& guide, const GuideLabel& label);

/// These throw InputError with the cause, in words that follow the name of the file. The first
/// refuses bytes that are not a whole guide, and the second a guide that the game cannot use.
LabelledGuide decode_guide(std::string_view bytes);
GuidePtr guide_for(const Game& game, const LabelledGuide& found);

}  // namespace firstmove::proto
