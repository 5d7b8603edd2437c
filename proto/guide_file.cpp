#include "proto/guide_file.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include "proto/seal.h"
#include "proto/store.pb.h"
#include "solver/core/error.h"

namespace firstmove::proto {
namespace {

static_assert(std::endian::native == std::endian::little, "weights are copied as they are");

constexpr std::string_view kHeading = "firstmove guide ";
constexpr unsigned kVersion = 1;
/// No training comes near this, and sums of work cannot overflow below it.
constexpr Work kMostWork = Work{1} << 62U;

std::string_view bytes_of(std::span<const float> weights) {
  return {reinterpret_cast<const char*>(weights.data()), weights.size_bytes()};
}

std::string quoted(const std::string& name) {
  constexpr std::size_t kMostShown = 60;
  return "'" + name.substr(0, kMostShown) + "'";
}

[[noreturn]] void cut_off() { throw InputError("is cut off"); }

[[noreturn]] void damaged(const std::string& how) { throw InputError("is damaged: " + how); }

std::string_view take(std::string_view& bytes, std::size_t count) {
  if (bytes.size() < count) cut_off();
  const std::string_view part = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return part;
}

void take_heading(std::string_view& bytes) {
  if (bytes.empty()) throw InputError("is empty");
  if (!kHeading.starts_with(bytes.substr(0, kHeading.size())))
    throw InputError("is not a guide; `firstmove train` makes one");
  take(bytes, kHeading.size());
  unsigned version = 0;
  const char* const end = std::from_chars(bytes.data(), bytes.data() + bytes.size(), version).ptr;
  take(bytes, static_cast<std::size_t>(end - bytes.data()));
  if (take(bytes, 1) != "\n" || version == 0) damaged("its first line gives no version");
  if (version != kVersion) {
    throw InputError("has version " + std::to_string(version) +
                     ", and this release reads version " + std::to_string(kVersion));
  }
}

}  // namespace

GuideModel model_of(const Game& game) {
  std::optional<GuideModel> model = game.guide_model();
  if (!model) throw InputError("there are no guides for " + game.title());
  return *std::move(model);
}

GuideLabel label_for(const Game& game) { return {game.name(), model_of(game).name}; }

bool is_finite(const Guide& guide) {
  return std::ranges::all_of(guide.weights(), [](float weight) { return std::isfinite(weight); });
}

std::string encode_guide(const Guide& guide, const GuideLabel& label) {
  const std::string_view weights = bytes_of(guide.weights());
  StoredGuide stored;
  stored.set_game(label.game);
  stored.set_model(label.model);
  stored.set_work(guide.work);
  stored.set_weights(guide.weights().size());
  stored.set_checksum(checksum(weights));
  const std::string header = stored.SerializeAsString();
  std::string bytes =
      std::string(kHeading) + std::to_string(kVersion) + '\n' + seal_of(header) + header;
  bytes += weights;
  return bytes;
}

LabelledGuide decode_guide(std::string_view bytes) {
  take_heading(bytes);
  const std::string_view seal = take(bytes, kSealBytes);
  const std::string_view header = take(bytes, sealed_length(seal).value_or(0));
  StoredGuide stored;
  if (seal_of(header) != seal ||
      !stored.ParseFromArray(header.data(), static_cast<int>(header.size())))
    damaged("its header does not match its checksum");
  if (stored.weights() > bytes.size() / sizeof(float)) cut_off();
  if (stored.weights() * sizeof(float) != bytes.size()) damaged("more bytes follow its weights");
  if (stored.checksum() != checksum(bytes)) damaged("its weights do not match their checksum");
  if (stored.work() > kMostWork) damaged("no guide has had so much training");

  const auto guide = std::make_shared<Guide>(stored.weights());
  guide->work = stored.work();
  std::ranges::copy(bytes, reinterpret_cast<char*>(guide->weights().data()));
  return {{stored.game(), stored.model()}, guide};
}

GuidePtr guide_for(const Game& game, const LabelledGuide& found) {
  const auto& [label, guide] = found;
  if (label.game != game.name())
    throw InputError("is for " + quoted(label.game) + ", and not for " + quoted(game.name()));
  const GuideModel model = game.guide_model().value_or(GuideModel{});
  if (label.model != model.name || model.name.empty()) {
    throw InputError("has the model " + quoted(label.model) + ", and this release has " +
                     (model.name.empty() ? "none for the game" : quoted(model.name)));
  }
  if (guide->weights().size() != model.weights) {
    throw InputError("has " + std::to_string(guide->weights().size()) +
                     " weights, and its model has " + std::to_string(model.weights));
  }
  if (!is_finite(*guide)) throw InputError("has weights that are not finite numbers");
  return guide;
}

}  // namespace firstmove::proto
