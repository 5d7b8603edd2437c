// Where one game's facts are kept. Positions and moves here are folded.
#pragma once

#include <optional>

#include "solver/core/fact.h"
#include "storage/facts/checkpoint.h"
#include "storage/facts/table_entry.h"
#include "storage/runs/status.h"

namespace firstmove::storage {

class FactSource {
 public:
  virtual ~FactSource() = default;

  [[nodiscard]] virtual std::optional<Fact> find(const Position& position) const = 0;
  /// The work spent on an unfinished search of the position, or zero.
  [[nodiscard]] virtual Work lead(const Position& position) const = 0;
  [[nodiscard]] virtual std::optional<Checkpoint> checkpoint(const Question& /*question*/) const {
    return std::nullopt;
  }
  /// Whether it holds no fact at all, so that looking is pointless.
  [[nodiscard]] virtual bool empty() const = 0;
};

class FactStore : public FactSource {
 public:
  /// Merges a fact into what is known, and ends the position's lead. Throws Contradiction.
  virtual void keep(const Fact& fact) = 0;
  virtual void keep(const Lead& lead) = 0;
  /// Only a store on disk has a use for these two.
  virtual void keep(const Checkpoint& /*checkpoint*/) {}
  virtual void report(const Status& /*status*/) {}
  /// Makes all that was kept outlast this process, where the store can.
  virtual void commit() = 0;

  // The rest is for batches.

  /// Begins a commit that may go on in the background, for as long as `committing` says so.
  virtual void begin_commit() { commit(); }
  [[nodiscard]] virtual bool committing() { return false; }
  /// Raises the work of a stored fact, whose proof took several questions or runs.
  virtual void note_work(const Position& /*position*/, Work /*work*/) {}
  /// Lets the store speed up its look-ups, if those so far make that worth a pause. No other thread
  /// may use the store meanwhile.
  virtual void expect_more_look_ups() {}
};

}  // namespace firstmove::storage
