#include "workers/retrograde/row_passes.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <deque>
#include <optional>
#include <utility>

#include "database/layered_reader.h"
#include "solver/core/error.h"
#include "solver/retrograde/pass.h"
#include "workers/retrograde/layer_shards.h"

namespace firstmove::workers {
namespace {

using retrograde::Code;
using retrograde::Force;
using retrograde::Slot;
using retrograde::State;

/// A pass goes in rounds of so many slots for each thread, which bounds what is sent at a time.
constexpr std::size_t kSlotsPerRound = std::size_t{1} << 22U;
/// A thread takes about so many slots at a time.
constexpr std::size_t kSlotsPerBatch = std::size_t{1} << 15U;

/// Part `at` of `count` nearly equal parts.
std::span<const std::uint32_t> part_of(std::span<const std::uint32_t> rows, std::size_t at,
                                       std::size_t count) {
  return rows.first(rows.size() * (at + 1) / count).subspan(rows.size() * at / count);
}

/// This rank's rows of one layer. They and their slots are numbered among themselves.
class Twin {
 public:
  Twin(Team& team, Force force)
      : team_(team),
        members_(team.exchange.members()),
        layer_(*team.game.material(), force),
        width_(static_cast<Slot>(layer_.width())),
        rows_((layer_.rows() + members_ - 1 - team.exchange.self()) / members_),
        codes_(rows_ * width_),
        parents_(rows_ * width_),
        due_(rows_),
        stirred_(rows_),
        tools_(team.threads) {}

  [[nodiscard]] Force force() const { return layer_.force(); }
  [[nodiscard]] std::size_t bytes() const { return codes_.size() + parents_.size(); }

  [[nodiscard]] bool has_work_left() const {
    return std::ranges::any_of(stirred_, std::identity{}) ||
           std::ranges::any_of(due_, [](State due) { return due != retrograde::kDecided; });
  }

  std::vector<std::uint32_t> take_rows_for(Plies ply) {
    std::vector<std::uint32_t> rows;
    for (std::uint32_t row = 0; row < rows_; ++row) {
      if (std::exchange(stirred_[row], 0) != 0 || std::cmp_equal(due_[row], ply))
        rows.push_back(row);
    }
    return rows;
  }

  /// `turned` has the parents of these rows. Only ply 1 has a `lower` layer.
  void pass(Plies ply, std::span<const std::uint32_t> rows, Twin& turned, LowerLayer* lower) {
    const std::size_t room = kSlotsPerRound * team_.threads;
    const std::uint64_t rounds =
        std::ranges::max(team_.exchange.gather(((rows.size() * width_) + room - 1) / room));
    for (std::uint64_t round = 0; round < rounds; ++round) {
      const std::span<const std::uint32_t> some = part_of(rows, round, rounds);
      if (lower != nullptr) {
        std::vector<Squares> pieces;
        for (const std::uint32_t row : some) pieces.push_back(layer_.own(number_of(row)));
        lower->borrow(pieces);
      }
      const Topic decided = team_.new_topic();
      const std::size_t batches =
          std::min(some.size(), 1 + (some.size() * width_ / kSlotsPerBatch));
      team_.in_parallel(batches, [&](int thread, std::size_t at) {
        turned.send(decided, run(tools_[thread], ply, part_of(some, at, batches), lower));
      });
      team_.exchange.gather();
      turned.take_codes(ply, team_.inbox.take({decided}));
    }
  }

  /// `turned` has counted the positions of this layer.
  void store(Archive& archive, int number, const Twin& turned) {
    parents_ = decltype(parents_)();
    retrograde::Counts own;
    for (const Tools& tools : turned.tools_) own += tools.counts;
    retrograde::Counts counts{.won = team_.exchange.sum(own.won),
                              .first = team_.exchange.sum(own.first),
                              .second = team_.exchange.sum(own.second)};
    const auto all = std::llround(retrograde::positions_with(*team_.game.material(), force()));
    counts.draw = static_cast<std::uint64_t>(all) - counts.positions();
    store_layer(team_, archive, layer_, number, codes_, counts);
  }

 private:
  /// One thread's own.
  struct Tools {
    std::optional<retrograde::Pass> pass;
    proto::Packer packer;
    retrograde::Counts counts;
  };

  /// A row's number in the whole layer.
  [[nodiscard]] std::size_t number_of(std::size_t row) const {
    return (row * members_) + team_.exchange.self();
  }

  /// Returns the slots of the turned layer that it decides.
  std::vector<Slot> run(Tools& tools, Plies ply, std::span<const std::uint32_t> rows,
                        const LowerLayer* lower) {
    retrograde::Pass& pass =
        tools.pass ? *tools.pass : tools.pass.emplace(*team_.game.material(), force());
    retrograde::Pass::Found found;
    for (const std::size_t row : rows) {
      std::vector<Code> below;
      if (lower != nullptr) below = lower->after_captures(layer_.own(number_of(row)), tools.packer);
      due_[row] = pass.run(ply,
                           {.number = number_of(row),
                            .codes = {&codes_[row * width_], width_},
                            .parents = {&parents_[row * width_], width_},
                            .lower = below},
                           found);
    }
    tools.counts += found.counts;
    team_.gauge->advance(rows.size());
    return std::move(found.slots);
  }

  /// Sends slots of the whole layer to their owners, each by its owner's numbering.
  void send(Topic topic, const std::vector<Slot>& slots) const {
    std::vector<std::vector<Slot>> shares(members_);
    for (const Slot slot : slots) {
      const Slot row = slot / width_;
      shares[row % members_].push_back((row / members_ * width_) + (slot % width_));
    }
    for (int member = 0; const std::vector<Slot>& share : shares) {
      if (!share.empty()) team_.exchange.send(member, {topic}, bytes_of<Slot>(share));
      ++member;
    }
  }

  void take_codes(Plies ply, const std::vector<std::string>& messages) {
    // The slots lie all over the layer, so each is fetched ahead of its turn.
    constexpr std::size_t kAhead = 32;
    const Code decided = retrograde::code_of(ply);
    team_.in_parallel(messages.size(), [&](int /*thread*/, std::size_t message) {
      const std::vector<Slot> slots = values_in<Slot>(messages[message]);
      for (std::size_t at = 0; at < slots.size(); ++at) {
        if (at + kAhead < slots.size()) __builtin_prefetch(codes_.data() + slots[at + kAhead]);
        // A position may come from each of its images, but never with two values.
        const std::atomic_ref code(codes_.at(slots[at]));
        if (const Code old = code.load(std::memory_order_relaxed); old != 0 && old != decided) {
          throw Contradiction(
              "a position of a table got two values, which means a bug or bad memory");
        }
        code.store(decided, std::memory_order_relaxed);
        std::atomic_ref(stirred_[slots[at] / width_]).store(1, std::memory_order_relaxed);
      }
    });
  }

  Team& team_;
  Slot members_;
  retrograde::Layer layer_;
  Slot width_;
  std::size_t rows_;
  std::vector<Code> codes_;
  std::vector<State> parents_;
  /// By row: the next ply that a capture decides, and whether it has new codes.
  std::vector<State> due_;
  std::vector<std::uint8_t> stirred_;
  std::vector<Tools> tools_;
};

class RowPasses {
 public:
  RowPasses(Team& team, Archive& archive)
      : team_(team), archive_(archive), forces_(database::layers_of(team.game, team.table.root)) {}

  std::size_t run() {
    std::size_t peak = 0;
    for (const Force force : forces_) {
      if (force.own < force.other || (!is_wanted(force) && !is_wanted(force.turned()))) continue;
      std::deque<Twin> twins;
      std::size_t bytes = twins.emplace_back(team_, force).bytes();
      if (force != force.turned()) bytes += twins.emplace_back(team_, force.turned()).bytes();
      peak = std::max(peak, bytes);
      for (Plies ply = 0; has_work_left(twins); ++ply) pass(ply, twins);
      for (Twin& twin : twins) {
        if (is_wanted(twin.force()))
          twin.store(archive_, number_of(twin.force()), other(twins, twin));
      }
    }
    return peak;
  }

 private:
  [[nodiscard]] int number_of(Force force) const {
    return static_cast<int>(std::ranges::find(forces_, force) - forces_.begin());
  }
  [[nodiscard]] bool is_wanted(Force force) const {
    return std::ranges::count(team_.task.layers, number_of(force)) > 0;
  }
  static Twin& other(std::deque<Twin>& twins, const Twin& twin) {
    return &twin == &twins.front() ? twins.back() : twins.front();
  }

  bool has_work_left(const std::deque<Twin>& twins) {
    return team_.exchange.sum(std::ranges::count_if(twins, &Twin::has_work_left)) > 0;
  }

  void pass(Plies ply, std::deque<Twin>& twins) {
    // Both lists are made first, as a row that this pass stirs is for the next pass.
    std::vector<std::vector<std::uint32_t>> rows;
    std::size_t total = 0;
    for (Twin& twin : twins) total += rows.emplace_back(twin.take_rows_for(ply)).size();
    team_.gauge->set({.level = number_of(twins.front().force()), .ply = ply, .total = total});
    for (std::size_t at = 0; at < twins.size(); ++at) {
      const Force captured{twins[at].force().own - 1, twins[at].force().other};
      std::optional<LowerLayer> lower;
      if (ply == 1 && captured.own >= team_.game.material()->fewest())
        lower.emplace(team_, archive_, captured, number_of(captured));
      twins[at].pass(ply, rows[at], other(twins, twins[at]), lower ? &*lower : nullptr);
    }
  }

  Team& team_;
  Archive& archive_;
  std::vector<Force> forces_;
};

}  // namespace

std::size_t pass_over_rows(Team& team, Archive& archive) { return RowPasses(team, archive).run(); }

}  // namespace firstmove::workers
