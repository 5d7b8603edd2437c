#include "service/search/shelf.h"

#include <algorithm>

#include "database/with_tables.h"
#include "solver/core/error.h"
#include "storage/facts/disk_store.h"

namespace firstmove::service {
namespace {

using analysis::Basis;

/// Lets threads share the tables, which are for one.
class Tabled final : public storage::FactSource {
 public:
  Tabled(const storage::FactSource& facts, database::Tables& tables, std::mutex& mutex)
      : facts_(facts), both_(facts, tables), mutex_(tables.empty() ? nullptr : &mutex) {}

  [[nodiscard]] std::optional<Fact> find(const Position& position) const override {
    if (mutex_ == nullptr) return facts_.find(position);
    const std::scoped_lock lock(*mutex_);
    return both_.find(position);
  }
  [[nodiscard]] Work lead(const Position& position) const override { return facts_.lead(position); }
  [[nodiscard]] bool empty() const override { return both_.empty(); }

 private:
  const storage::FactSource& facts_;
  database::SourceWithTables both_;
  std::mutex* mutex_;
};

std::unique_ptr<storage::DiskStore> open_store(const Game& game, const Settings& settings) {
  if (!settings.store || !storage::holds_store(*settings.store)) return nullptr;
  return std::make_unique<storage::DiskStore>(
      *settings.store, game.name(),
      settings.trust_imports ? storage::Imports::trusted : storage::Imports::hidden);
}

}  // namespace

/// The store as it was when this was made.
class Snapshot {
 public:
  Snapshot(const Game& game, const Settings& settings)
      : game_(game), settings_(settings), disk_(open_store(game, settings)) {
    parts_.push_back({Basis::rules, &nothing_});
    if (disk_ && !disk_->certified().empty())
      parts_.push_back({Basis::certificate, &disk_->certified()});
    if (!tabled_.empty()) parts_.push_back({Basis::table, &tabled_});
    if (trusting()) parts_.push_back({Basis::search, &proven_});
  }

  [[nodiscard]] const storage::FactSource& facts() const { return all_; }
  [[nodiscard]] const std::vector<View::Source>& parts() const { return parts_; }
  [[nodiscard]] bool trusting() const {
    return settings_.trust_imports && disk_ && disk_->has_imports();
  }
  [[nodiscard]] bool outdated() const {
    return disk_ ? disk_->outdated() : settings_.store && storage::holds_store(*settings_.store);
  }

 private:
  const Game& game_;
  const Settings& settings_;
  std::unique_ptr<storage::DiskStore> disk_;
  storage::MemoryStore nothing_;
  const storage::FactSource& stored_ = disk_ ? static_cast<storage::FactSource&>(*disk_) : nothing_;
  database::Tables tables_{game_, stored_.tables()};
  std::mutex mutex_;
  Tabled tabled_{nothing_, tables_, mutex_};
  Tabled proven_{disk_ ? disk_->proven() : stored_, tables_, mutex_};
  Tabled all_{stored_, tables_, mutex_};
  std::vector<View::Source> parts_;
};

std::shared_ptr<const Snapshot> Shelf::snapshot() {
  constexpr std::chrono::milliseconds kBetweenLooks{200};
  constexpr std::chrono::seconds kOld{1};
  // Beside a busy writer, opening can take a good part of a second. It gets a fifth of the time.
  constexpr int kRest = 4;
  const auto current = [&] {
    const std::scoped_lock lock(mutex_);
    return std::pair(snapshot_, jobs::Clock::now() - next_look_);
  };
  std::unique_lock opening(opening_, std::defer_lock);
  if (auto [had, overdue] = current();
      had && (overdue.count() < 0 || (overdue < kOld && !opening.try_lock()))) {
    return had;
  }
  if (!opening) opening.lock();
  auto [snapshot, overdue] = current();
  if (snapshot && overdue.count() < 0) return snapshot;

  const auto start = jobs::Clock::now();
  try {
    if (!snapshot || snapshot->outdated()) snapshot = std::make_shared<Snapshot>(*game_, settings_);
  } catch (const InputError& error) {
    // It is no fault of the client's.
    throw SystemError(error.what());
  }
  const auto end = jobs::Clock::now();
  // Closing the old one takes a while too, so that comes after the lock.
  std::shared_ptr<const Snapshot> old;
  const std::scoped_lock lock(mutex_);
  old = std::exchange(snapshot_, snapshot);
  next_look_ = end + std::max<jobs::Clock::duration>(kBetweenLooks, kRest * (end - start));
  return snapshot;
}

std::optional<Fact> View::find(const Position& position) const {
  const storage::FactSource& facts = snapshot_->facts();
  std::optional<Fact> stored = facts.empty() ? std::nullopt : facts.find(position);
  const std::shared_lock lock(shelf_.found_mutex_);
  std::optional<Fact> found = shelf_.found_.find(position);
  if (!stored) return found;
  if (found) merge_into(*stored, *found);
  return stored;
}

Work View::lead(const Position& position) const {
  const Work stored = snapshot_->facts().lead(position);
  const std::shared_lock lock(shelf_.found_mutex_);
  return std::max(stored, shelf_.found_.lead(position));
}

bool View::empty() const {
  if (!snapshot_->facts().empty()) return false;
  const std::shared_lock lock(shelf_.found_mutex_);
  return shelf_.found_.empty();
}

void View::keep(const Fact& fact) {
  const std::scoped_lock lock(shelf_.found_mutex_);
  shelf_.found_.keep(fact);
}

void View::keep(const Lead& lead) {
  const std::scoped_lock lock(shelf_.found_mutex_);
  shelf_.found_.keep(lead);
}

const std::vector<View::Source>& View::surer_parts() const { return snapshot_->parts(); }

bool View::trusting() const { return snapshot_->trusting(); }

}  // namespace firstmove::service
