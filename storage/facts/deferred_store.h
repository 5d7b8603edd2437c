// A store that is read from the start, if it is there, but written to only once that is worth it.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "storage/facts/disk_store.h"
#include "storage/facts/memory_store.h"

namespace firstmove::storage {

class DeferredStore final : public FactStore {
 public:
  DeferredStore(std::filesystem::path folder, std::string game, Imports imports = Imports::hidden);

  /// Writes the facts so far to disk, and all later ones. If the store cannot be opened to write,
  /// this throws and nothing changes.
  void start_writing(Run run);

  [[nodiscard]] std::optional<Fact> find(const Position& position) const override;
  [[nodiscard]] Work lead(const Position& position) const override;
  [[nodiscard]] std::optional<Checkpoint> checkpoint(const Question& question) const override {
    return disk_ ? disk_->checkpoint(question) : std::nullopt;
  }
  [[nodiscard]] bool empty() const override;
  [[nodiscard]] std::vector<TableEntry> tables() const override {
    return disk_ ? disk_->tables() : std::vector<TableEntry>{};
  }
  void keep(const Fact& fact) override { target().keep(fact); }
  void keep(const Lead& lead) override { target().keep(lead); }
  void keep(const Checkpoint& checkpoint) override { target().keep(checkpoint); }
  void report(const Status& status) override { target().report(status); }
  void commit() override { target().commit(); }

 private:
  FactStore& target();

  std::filesystem::path folder_;
  std::string game_;
  Imports imports_;
  /// Null where there is no store yet.
  std::unique_ptr<DiskStore> disk_;
  /// Null once the disk is written to.
  std::unique_ptr<MemoryStore> memory_ = std::make_unique<MemoryStore>();
};

}  // namespace firstmove::storage
