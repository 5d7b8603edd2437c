// A rank's dealings with the store: its journals, and the layers' files that are made from them.
//
// A rank that sees the store is a *keeper*. It writes its own journals, and takes a share of all
// reading. Each other rank sends its finished work to one keeper.
#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "storage/files/journal.h"
#include "workers/retrograde/team.h"

namespace firstmove::workers {

/// The journals lack something that the manifest says they have.
struct JournalsDamaged : std::exception {};

/// Unless they say otherwise, all ranks must call its functions together.
class Archive {
 public:
  /// Finds the keepers, and gives the inbox its `memory` and its scratch folder.
  Archive(Team& team, std::size_t memory);

  [[nodiscard]] bool is_keeper() const { return place_ >= 0; }
  /// Whether this rank is the keeper that reads or writes the thing with this number.
  [[nodiscard]] bool is_my_turn(std::size_t number) const {
    return std::cmp_equal(number % keepers_.size(), place_);
  }
  [[nodiscard]] const storage::Manifest& manifest() const { return manifest_; }
  /// Whether there were earlier attempts.
  [[nodiscard]] bool resumes() const { return first_writer_ > 0; }

  /// Adds a record to a journal. On a keeper, the pieces get their places there. Any thread may
  /// call it at any time.
  void keep(storage::JournalName name, retrograde::Stones source, std::span<storage::Piece> pieces);
  /// Waits until all that any rank has kept is written. Gives the sum of the ranks' `number`.
  std::uint64_t close_journals(std::uint64_t number = 0);
  /// Notes in the manifest that the next level of the backward sweep is finished.
  void note_solved(std::uint64_t sectors);
  void remove(storage::JournalName name) const;

  /// Calls `visit` on some thread of some keeper, with each sound record of the earlier attempts.
  using Visit = std::function<void(retrograde::Stones source, std::span<storage::Piece>)>;
  void replay(storage::JournalName name, const Visit& visit) const;

  /// Makes the files of these layers from journals of results. `sources` gives the number of
  /// sectors or shards in each level's journals. Those that agree on `shard_cells` are joined.
  /// Throws JournalsDamaged.
  void write_layers(std::span<const int> layers, const std::map<int, std::uint64_t>& sources,
                    retrograde::Cells shard_cells);

 private:
  struct Journal {
    std::shared_ptr<const io::Descriptor> file;
    std::size_t size = 0;
  };

  /// Returns the journal as it was before.
  Journal append(storage::JournalName name, std::string_view record);
  void append_others_records();
  /// Whether the work so far is worth waiting for the disk.
  [[nodiscard]] bool is_costly() const;

  Team& team_;
  storage::Manifest manifest_;
  int first_writer_;
  std::vector<int> keepers_;
  /// This rank's place among the keepers, or -1.
  int place_ = -1;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
  std::map<storage::JournalName, Journal> journals_;
};

}  // namespace firstmove::workers
