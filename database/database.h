// The one door to what is known of a game. Every command, the server and the library read and keep
// their facts through it, and it records every contradiction.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <shared_mutex>
#include <span>
#include <vector>

#include "database/snapshot.h"
#include "solver/knowledge.h"
#include "storage/books/books.h"
#include "storage/facts/memory_store.h"

namespace firstmove::database {

/// What becomes of the facts that came from a file, and were not proven here.
enum class Imports : std::uint8_t {
  hidden,
  /// They answer under Basis::import, but no search sees them.
  shown,
  /// Searches see them too. Whatever is kept may then rest on them, so it is kept as one of them.
  trusted,
};

/// Facts that are found while no store is written. Threads may share them.
struct Unstored {
  explicit Unstored(std::size_t capacity = storage::MemoryStore::kUsualCapacity)
      : facts(capacity) {}

  std::shared_mutex mutex;
  storage::MemoryStore facts;
};

/// As a FactStore it has folded positions, and all that a search may use. Opening a store throws
/// storage::InDispute if its proofs of the game contradict each other.
class Database final : public storage::FactStore, public Knowledge {
 public:
  /// Reads the store in `folder`, if there is one. What is kept stays in memory.
  Database(const Game& game, const std::optional<std::filesystem::path>& folder,
           Imports imports = Imports::hidden);
  /// Writes to a store, which several games may share. The run is recorded with its first fact.
  Database(const Game& game, const std::shared_ptr<storage::KeyValueStore>& store, storage::Run run,
           Imports imports = Imports::hidden);
  /// Opens or makes that store.
  Database(const Game& game, const std::filesystem::path& folder, storage::Run run,
           Imports imports = Imports::hidden);
  /// Shares its sources with others, as the server's requests do.
  Database(const Game& game, std::shared_ptr<Snapshot> snapshot, std::shared_ptr<Unstored> unstored,
           Imports imports);

  /// From now on it also answers from those of the books that are of its game.
  void use_books(const storage::Books& books) { books_ = books.of(game_.name()); }
  [[nodiscard]] bool has_books() const { return !books_.empty(); }

  /// Writes the facts in memory to the store, and all later ones. If the store cannot be opened to
  /// write, this throws and nothing changes.
  void start_writing(const std::filesystem::path& folder, storage::Run run);

  /// Does some work with the facts. If any part of it finds a contradiction, the store gets a
  /// record of that before the exception goes on, and answers for the game no more.
  template <class Work>
  decltype(auto) guard(const Work& work) {
    try {
      return work();
    } catch (const storage::InDispute&) {
      throw;
    } catch (const Contradiction& contradiction) {
      throw storage::InDispute(record(contradiction));
    }
  }
  /// Records a contradiction, and returns a sentence for the user.
  std::string record(const Contradiction& contradiction);

  // Knowledge.

  [[nodiscard]] std::vector<Basis> bases() const override;
  [[nodiscard]] Fact look_up(const Position& position, Basis basis) const override;
  [[nodiscard]] Fact look_along(const Line& line, Basis basis) const override;
  [[nodiscard]] Fact infer(const Position& position, Basis basis) const override;

  /// Holds the imports of a game's positions, in the order of play, against the proofs of the
  /// positions before and after them. No look-up can find a position's parents by itself.
  void check_imports_along(std::span<const Line> steps) const;

  // FactStore.

  [[nodiscard]] std::optional<Fact> find(const Position& position) const override;
  [[nodiscard]] Work lead(const Position& position) const override;
  [[nodiscard]] std::optional<storage::Checkpoint> checkpoint(
      const Question& question) const override;
  [[nodiscard]] bool empty() const override;
  /// What a table or a book says already is not stored again.
  void keep(const Fact& fact) override;
  void keep(const Lead& lead) override;
  void keep(const storage::Checkpoint& checkpoint) override;
  void report(const storage::Status& status) override;
  void commit() override;
  void begin_commit() override;
  [[nodiscard]] bool committing() override;
  void note_work(const Position& position, Work work) override;
  void expect_more_look_ups() override;

  /// A writer keeps a folded fact, and marks it as borne out by a certificate.
  void certify(const Fact& fact);

  [[nodiscard]] const Snapshot& snapshot() const { return *snapshot_; }
  [[nodiscard]] bool writing() const { return snapshot_->writing(); }
  /// Whether what a search finds may rest on imports.
  [[nodiscard]] bool trusting() const { return imports_ == Imports::trusted && has_imports(); }
  /// Whether the game has any, seen or not.
  [[nodiscard]] bool has_imports() const { return snapshot_->has(storage::Record::imported); }

 private:
  class Part;

  [[nodiscard]] std::optional<Fact> find(const Position& position, Basis basis) const;
  [[nodiscard]] bool empty(Basis basis) const;
  /// The basis of all that a search may use.
  [[nodiscard]] Basis widest() const { return trusting() ? Basis::import : Basis::search; }

  const Game& game_;
  Imports imports_;
  std::shared_ptr<Snapshot> snapshot_;
  /// Null while the store is written, and in a database that only looks facts up.
  std::shared_ptr<Unstored> unstored_;
  storage::Books books_;
};

}  // namespace firstmove::database
