// The right to write to a store, across hosts and without trusting `flock` to reach them.
//
// A writer claims the next number in `writers/` by making a folder of that name, which only one can
// do, and renews the claim every second. The highest claim holds. It is free once it is given up,
// or has stood still for a lease by the clock of the one who waits, so clocks need not agree. On
// the same machine `flock` tells at once.
//
// A writer that was only held up must do no harm when it wakes. So RocksDB reaches its files
// through a link in the claim, which the next writer removes.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "io/descriptor.h"

namespace firstmove::storage {

/// Differs between hosts, and between two starts of one.
std::string this_machine();

struct LockTerms {
  double lease_seconds = 20;
  std::string machine = this_machine();
};

class WriterLock {
 public:
  /// Makes the folder if need be. Throws as `holds_store` does, and SystemError if another process
  /// has the lock or the disk is nearly full.
  explicit WriterLock(const std::filesystem::path& folder, LockTerms terms = {});
  ~WriterLock();
  WriterLock(const WriterLock&) = delete;
  WriterLock& operator=(const WriterLock&) = delete;

  /// A link to RocksDB's folder, which the next writer removes.
  [[nodiscard]] const std::filesystem::path& way_to_files() const { return way_; }
  /// Throws SystemError unless it has been held until now.
  void check();

 private:
  void claim(bool flocked);
  bool renew();

  std::filesystem::path folder_;
  LockTerms terms_;
  std::optional<io::Descriptor> file_;
  std::uint64_t number_ = 0;
  std::filesystem::path way_;
  std::mutex renewing_;
  std::uint64_t renewals_ = 0;
  std::atomic<double> renewed_at_ = 0;
  std::jthread keeper_;
};

/// The holder of a claim that has not been given up.
struct Writer {
  /// "process 12 on node3".
  std::string name;
  /// If it is on this machine.
  std::optional<bool> alive;
};

std::optional<Writer> writer_of(const std::filesystem::path& folder);

}  // namespace firstmove::storage
