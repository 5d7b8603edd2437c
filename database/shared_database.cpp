#include "database/shared_database.h"

#include <algorithm>
#include <utility>

namespace firstmove::database {

SharedDatabase::State SharedDatabase::current() {
  const std::scoped_lock lock(mutex_);
  return state_;
}

SharedDatabase::State SharedDatabase::refreshed(State state) const {
  // Some 17 MB.
  constexpr std::size_t kMostUnstored = 100'000;
  if (state.snapshot && !state.snapshot->outdated()) return state;
  try {
    state.snapshot = std::make_shared<Snapshot>(*game_, folder_);
  } catch (const InputError& error) {
    // It is no fault of the client's.
    throw SystemError(error.what());
  }
  std::size_t withdrawn = 0;
  if (const storage::DiskStore* const disk = state.snapshot->disk()) {
    for (const auto& [id, run] : storage::list_runs(disk->key_values()))
      withdrawn += run.withdrawn ? 1 : 0;
  }
  // What searches have found may rest on facts that are now withdrawn, or on overruled imports.
  const bool trusting =
      imports_ == Imports::trusted && state.snapshot->has(storage::Record::imported);
  if (std::exchange(state.withdrawn, withdrawn) != withdrawn || trusting || !state.unstored)
    state.unstored = std::make_shared<Unstored>(kMostUnstored);
  return state;
}

Database SharedDatabase::open() {
  constexpr std::chrono::milliseconds kBetweenLooks{200};
  constexpr std::chrono::seconds kOld{1};
  // Beside a busy writer, opening can take a good part of a second. It gets a fifth of the time.
  constexpr int kRest = 4;
  const auto database = [&](State state) {
    Database opened(*game_, std::move(state.snapshot), std::move(state.unstored), imports_);
    opened.use_books(books_);
    return opened;
  };
  std::unique_lock opening(opening_, std::defer_lock);
  if (State had = current(); had.snapshot) {
    const auto overdue = Clock::now() - had.next_look;
    if (overdue.count() < 0 || (overdue < kOld && !opening.try_lock()))
      return database(std::move(had));
  }
  if (!opening) opening.lock();
  // It may be the last to hold the old snapshot, which is better closed after the locks.
  const State old = current();
  const auto start = Clock::now();
  if (old.snapshot && start < old.next_look) return database(old);

  State state = refreshed(old);
  const auto end = Clock::now();
  state.next_look = end + std::max<Clock::duration>(kBetweenLooks, kRest * (end - start));
  const std::scoped_lock lock(mutex_);
  state_ = state;
  return database(std::move(state));
}

void SharedDatabase::forget() {
  const std::scoped_lock lock(opening_, mutex_);
  state_ = {};
}

}  // namespace firstmove::database
