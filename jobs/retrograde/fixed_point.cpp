#include "jobs/retrograde/fixed_point.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "jobs/retrograde/retro_stage.h"
#include "solver/core/error.h"
#include "workers/tasks/rows.h"

namespace firstmove::jobs {
namespace {

/// Some hundredths of a second's work in the first passes, which are the longest.
constexpr std::size_t kSlotsPerShard = std::size_t{1} << 18U;

class Twin;

struct Batch {
  Twin* twin;
  /// The one that has the rows' parents.
  Twin* turned;
  std::vector<std::uint32_t> rows{};
};

class Twin {
 public:
  Twin(const Material& material, retrograde::Force force)
      : layer_(material, force),
        solved_{force, std::string(layer_.slots(), '\0')},
        parents_(layer_.slots(), '\0'),
        due_(layer_.rows(), 0),
        stirred_(layer_.rows(), 0) {}

  /// Only ply 1 looks at them.
  void load_captures(const Material& material, const LowerCodes& read) {
    const retrograde::Force force = layer_.force();
    if (force.own == material.fewest()) return;
    lower_codes_ = read(lower_.emplace(material, retrograde::Force{force.own - 1, force.other}));
  }

  void drop_captures() {
    lower_.reset();
    std::string().swap(lower_codes_);
  }

  void add_batches(Plies ply, Twin& turned, std::vector<Batch>& batches) {
    for (std::uint32_t row = 0; row < layer_.rows(); ++row) {
      if (std::exchange(stirred_[row], 0) == 0 && std::cmp_not_equal(due_[row], ply)) continue;
      if (batches.empty() || batches.back().twin != this ||
          batches.back().rows.size() * layer_.width() >= kSlotsPerShard) {
        batches.push_back({this, &turned});
      }
      batches.back().rows.push_back(row);
    }
  }

  [[nodiscard]] bool awaits_captures() const {
    return std::ranges::any_of(due_,
                               [](retrograde::State due) { return due != retrograde::kDecided; });
  }

  [[nodiscard]] workers::Shard order(Plies ply, const std::vector<std::uint32_t>& numbers) const {
    const std::size_t width = layer_.width();
    workers::Rows rows{layer_.force(), ply, numbers};
    rows.codes.reserve(numbers.size() * width);
    rows.parents.reserve(numbers.size() * width);
    for (const std::uint32_t row : numbers) {
      rows.codes.append(solved_.codes, row * width, width);
      rows.parents.append(parents_, row * width, width);
      if (!lower_) continue;
      for (const auto home : retrograde::homes_after_captures(*lower_, layer_.own(row)))
        rows.lower.append(lower_codes_, home.row * lower_->width(), lower_->width());
    }
    return workers::shard_of(std::move(rows));
  }

  void take_parents(const std::vector<std::uint32_t>& rows, const std::string& states) {
    const std::size_t width = layer_.width();
    for (std::size_t at = 0; at < rows.size(); ++at) {
      states.copy(&parents_[rows[at] * width], width, at * width);
      due_[rows[at]] = static_cast<retrograde::State>(states.at((rows.size() * width) + at));
    }
  }

  void take_codes(Plies ply, const workers::ShardResult& result) {
    const auto width = static_cast<retrograde::Slot>(layer_.width());
    const std::vector<retrograde::Slot> slots = workers::slots_in(result);
    // They lie all over the layer, so each is fetched ahead of its turn.
    constexpr std::size_t kAhead = 32;
    for (std::size_t at = 0; at < slots.size(); ++at) {
      if (at + kAhead < slots.size()) __builtin_prefetch(solved_.codes.data() + slots[at + kAhead]);
      char& code = solved_.codes.at(slots[at]);
      // A position may come from each of its images, but never with two values.
      if (code != 0 && code != static_cast<char>(retrograde::code_of(ply)))
        throw Contradiction(
            "a position of a table got two values, which means a bug or bad memory");
      code = static_cast<char>(retrograde::code_of(ply));
      stirred_[slots[at] / width] = 1;
    }
    solved_.counts += result.counts;
  }

  SolvedLayer finish(const Material& material) {
    const auto all = std::llround(retrograde::positions_with(material, layer_.force()));
    solved_.counts.draw = static_cast<std::uint64_t>(all) - solved_.counts.positions();
    return std::move(solved_);
  }

 private:
  retrograde::Layer layer_;
  SolvedLayer solved_;
  std::string parents_;
  /// By row: the next ply that a capture decides, and whether it has new codes.
  std::vector<retrograde::State> due_;
  std::vector<std::uint8_t> stirred_;
  std::optional<retrograde::Layer> lower_;
  std::string lower_codes_;
};

bool run_pass(WorkerPool& pool, StopToken stop, Plies ply, const std::vector<Batch>& batches,
              const PassProgress& progress) {
  std::size_t done = 0;
  const auto order = [&](retrograde::Stones key, bool /*held*/) {
    return batches[key.first].twin->order(ply, batches[key.first].rows);
  };
  const auto take = [&](retrograde::Stones key, const workers::ShardResult& result) {
    const Batch& batch = batches[key.first];
    batch.twin->take_parents(batch.rows, result.kept);
    batch.turned->take_codes(ply, result);
    progress(ply, batches.size(), ++done);
  };
  Stage stage{{}, order, take, stop};
  for (std::size_t number = 0; number < batches.size(); ++number) stage.keys.push_back({0, number});
  Holders nobody;
  // A pass that left out some rows would leave their positions drawn.
  return run_stage(pool, stage, nobody) && done == batches.size();
}

}  // namespace

std::vector<SolvedLayer> solve_twins(const Material& material, retrograde::Force force,
                                     WorkerPool& pool, StopToken stop, const LowerCodes& lower,
                                     const PassProgress& progress) {
  std::vector<Twin> twins;
  twins.emplace_back(material, force);
  if (force.own != force.other) twins.emplace_back(material, force.turned());
  for (Plies ply = 0;; ++ply) {
    std::vector<Batch> batches;
    for (Twin& twin : twins) {
      ply == 1 ? twin.load_captures(material, lower) : twin.drop_captures();
      twin.add_batches(ply, &twin == &twins.front() ? twins.back() : twins.front(), batches);
    }
    if (batches.empty() && std::ranges::none_of(twins, &Twin::awaits_captures)) break;
    if (!run_pass(pool, stop, ply, batches, progress)) return {};
  }
  std::vector<SolvedLayer> solved;
  solved.reserve(twins.size());
  for (Twin& twin : twins) solved.push_back(twin.finish(material));
  return solved;
}

}  // namespace firstmove::jobs
