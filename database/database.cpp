#include "database/database.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "database/lookup.h"

namespace firstmove::database {
namespace {

using storage::Record;
using storage::Run;

void narrow(std::optional<Fact>& known, std::optional<Fact> news) {
  if (known && news) merge_into(*known, *news);
  if (!known) known = std::move(news);
}

std::shared_ptr<Snapshot> open_writer(const Game& game,
                                      const std::shared_ptr<storage::KeyValueStore>& store, Run run,
                                      Imports imports) {
  if (imports == Imports::trusted && run.kind == Run::Kind::proof) run.kind = Run::Kind::trust;
  return std::make_shared<Snapshot>(
      game, store->folder(),
      std::make_unique<storage::DiskStore>(store, game.name(), std::move(run)));
}

}  // namespace

/// The facts of one basis.
class Database::Part final : public storage::FactSource {
 public:
  Part(const Database& database, Basis basis) : database_(database), basis_(basis) {}

  [[nodiscard]] std::optional<Fact> find(const Position& position) const override {
    return database_.find(position, basis_);
  }
  [[nodiscard]] Work lead(const Position& /*position*/) const override { return 0; }
  [[nodiscard]] bool empty() const override { return database_.empty(basis_); }

 private:
  const Database& database_;
  Basis basis_;
};

Database::Database(const Game& game, std::shared_ptr<Snapshot> snapshot,
                   std::shared_ptr<Unstored> unstored, Imports imports)
    : game_(game),
      imports_(imports),
      snapshot_(std::move(snapshot)),
      unstored_(std::move(unstored)) {}

Database::Database(const Game& game, const std::optional<std::filesystem::path>& folder,
                   Imports imports)
    : Database(game, std::make_shared<Snapshot>(game, folder), std::make_shared<Unstored>(),
               imports) {}

Database::Database(const Game& game, const std::shared_ptr<storage::KeyValueStore>& store, Run run,
                   Imports imports)
    : Database(game, open_writer(game, store, std::move(run), imports), nullptr, imports) {}

Database::Database(const Game& game, const std::filesystem::path& folder, Run run, Imports imports)
    : Database(game, std::make_shared<storage::KeyValueStore>(folder, storage::Access::write),
               std::move(run), imports) {}

void Database::start_writing(const std::filesystem::path& folder, Run run) {
  Database writer(game_, folder, std::move(run), imports_);
  writer.guard([&] { unstored_->facts.copy_to(writer); });
  writer.commit();
  snapshot_ = writer.snapshot_;
  unstored_.reset();
}

std::vector<Basis> Database::bases() const {
  std::vector<Basis> bases{Basis::rules};
  if (!empty(Basis::certificate)) bases.push_back(Basis::certificate);
  if (!empty(Basis::table)) bases.push_back(Basis::table);
  if (has_books()) bases.push_back(Basis::book);
  bases.push_back(Basis::search);
  if (imports_ != Imports::hidden && has_imports()) bases.push_back(Basis::import);
  return bases;
}

Fact Database::look_up(const Position& position, Basis basis) const {
  return database::look_up(game_, Part(*this, basis), position);
}

Fact Database::look_along(const Line& line, Basis basis) const {
  return database::look_along(game_, Part(*this, basis), line);
}

Fact Database::infer(const Position& position, Basis basis) const {
  return database::infer(game_, Part(*this, basis), position);
}

std::optional<Fact> Database::find(const Position& position, Basis basis) const {
  if (empty(basis)) return std::nullopt;
  if (basis == Basis::certificate) return snapshot_->disk()->find(Record::certified, position);
  if (basis == Basis::table) return snapshot_->tabled(position);
  if (basis == Basis::book) return books_.find(position);
  std::optional<Fact> fact = snapshot_->find(position);
  narrow(fact, books_.find(position));
  if (basis == Basis::import) narrow(fact, snapshot_->imported(position));
  if (unstored_ && basis >= widest()) {
    const std::shared_lock lock(unstored_->mutex);
    narrow(fact, unstored_->facts.find(position));
  }
  return fact;
}

bool Database::empty(Basis basis) const {
  if (basis == Basis::certificate) return !snapshot_->has(Record::certified);
  if (basis == Basis::table) return !snapshot_->has_tables();
  if (basis >= Basis::book && has_books()) return false;
  if (basis < Basis::search) return true;
  if (!snapshot_->empty() || (basis == Basis::import && has_imports())) return false;
  if (!unstored_) return true;
  const std::shared_lock lock(unstored_->mutex);
  return unstored_->facts.empty();
}

std::optional<Fact> Database::find(const Position& position) const {
  return find(position, widest());
}

bool Database::empty() const { return empty(widest()); }

Work Database::lead(const Position& position) const {
  const Work stored = snapshot_->lead(position);
  if (!unstored_) return stored;
  const std::shared_lock lock(unstored_->mutex);
  return std::max(stored, unstored_->facts.lead(position));
}

std::optional<storage::Checkpoint> Database::checkpoint(const Question& question) const {
  const storage::DiskStore* const disk = snapshot_->disk();
  return disk != nullptr ? disk->checkpoint(question) : std::nullopt;
}

void Database::keep(const Fact& fact) {
  const Position& position = fact.position;
  const bool proving = writing() && imports_ != Imports::trusted;
  // The store on disk makes this comparison for its own proofs.
  std::optional<Fact> known = proving ? snapshot_->tabled(position) : find(position);
  if (proving) narrow(known, books_.find(position));
  if (known && !merge_into(*known, fact)) return;
  if (proving) {
    snapshot_->disk()->keep(fact);
    // If it overrules an import, this notes what may rest on that.
    std::ignore = snapshot_->imported(position);
  } else if (writing()) {
    // No look-up would give back an import that the proofs exclude.
    if (!snapshot_->empty()) check_against_children(game_, *snapshot_, fact);
    snapshot_->disk()->keep_imported(snapshot_->imported(position).value_or(Fact{position}), fact);
  } else {
    const std::scoped_lock lock(unstored_->mutex);
    unstored_->facts.keep(fact);
  }
}

void Database::certify(const Fact& fact) {
  keep(fact);
  check_against_children(game_, *this, fact);
  snapshot_->disk()->certify(fact);
}

void Database::keep(const Lead& lead) {
  if (writing()) {
    snapshot_->disk()->keep(lead);
  } else {
    const std::scoped_lock lock(unstored_->mutex);
    unstored_->facts.keep(lead);
  }
}

void Database::keep(const storage::Checkpoint& checkpoint) {
  if (writing()) snapshot_->disk()->keep(checkpoint);
}

void Database::report(const storage::Status& status) {
  if (writing()) snapshot_->disk()->report(status);
}

void Database::commit() {
  if (writing()) snapshot_->disk()->commit();
}

void Database::begin_commit() {
  if (writing()) snapshot_->disk()->begin_commit();
}

bool Database::committing() { return writing() && snapshot_->disk()->committing(); }

void Database::note_work(const Position& position, Work work) {
  if (!writing()) {
    const std::scoped_lock lock(unstored_->mutex);
    unstored_->facts.note_work(position, work);
  } else if (imports_ != Imports::trusted) {
    snapshot_->disk()->note_work(position, work);
  }
}

void Database::expect_more_look_ups() {
  if (storage::DiskStore* const disk = snapshot_->disk()) disk->expect_more_look_ups();
}

}  // namespace firstmove::database
