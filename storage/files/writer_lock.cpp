#include "storage/files/writer_lock.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <utility>

#include "solver/core/error.h"
#include "storage/files/folder.h"
#include "storage/runs/run.h"

namespace firstmove::storage {
namespace {

namespace fs = std::filesystem;
using Seconds = std::chrono::duration<double>;

constexpr double kRenewalsPerLease = 20;

/// The lines of a claim's file, which is empty for a moment at first.
struct Claim {
  std::string name;
  std::string machine;
  /// The count of renewals, or kGivenUp.
  std::string beat;

  friend bool operator==(const Claim&, const Claim&) = default;
};

constexpr std::string_view kGivenUp = "given up";

/// It goes on while the machine sleeps.
double now() {
  timespec time{};
  clock_gettime(CLOCK_BOOTTIME, &time);
  return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) / 1e9);
}

fs::path claim_folder(const fs::path& folder, std::uint64_t number) {
  return claims_folder(folder) / std::to_string(number);
}

std::uint64_t number_of(const fs::directory_entry& entry) {
  return std::strtoull(entry.path().filename().c_str(), nullptr, 10);
}

/// Zero, if there is none.
std::uint64_t highest_claim(const fs::path& folder) {
  std::uint64_t highest = 0;
  std::error_code none;
  for (const auto& entry : fs::directory_iterator(claims_folder(folder), none))
    highest = std::max(highest, number_of(entry));
  return highest;
}

// The file is opened anew each time, as NFS shows a change only to those who open after a close.
Claim read_claim(const fs::path& folder, std::uint64_t number) {
  if (number == 0) return {"", "", std::string(kGivenUp)};
  Claim claim;
  std::ifstream file(claim_folder(folder, number) / "holder");
  std::getline(std::getline(std::getline(file, claim.name), claim.machine), claim.beat);
  return claim;
}

/// In place, so that it works on a full disk.
bool write_claim(const fs::path& claim, const std::string& machine, std::string_view beat) {
  try {
    io::Descriptor(claim / "holder", O_WRONLY | O_CREAT)
        .append(fmt::format("process {} on {}\n{}\n{}\n", getpid(), host_name(), machine, beat));
    return true;
  } catch (const SystemError&) {
    return false;
  }
}

[[noreturn]] void refuse(const fs::path& folder) {
  const std::string name = read_claim(folder, highest_claim(folder)).name;
  throw SystemError(fmt::format("the store '{}' is in use by {}", folder.string(),
                                name.empty() ? "another process" : name));
}

}  // namespace

std::string this_machine() {
  std::string boot;
  std::getline(std::ifstream("/proc/sys/kernel/random/boot_id"), boot);
  return host_name() + " " + boot;
}

WriterLock::WriterLock(const fs::path& folder, LockTerms terms)
    : folder_(folder), terms_(std::move(terms)) {
  make_room_for_store(folder);
  const std::optional<bool> flocked = file_.emplace(lock_file(folder), O_RDWR | O_CREAT).try_lock();
  if (!flocked.value_or(true)) refuse(folder);
  claim(flocked.has_value());

  std::error_code error;
  fs::create_directory(rocksdb_folder(folder), error);
  way_ = claim_folder(folder, number_) / "files";
  fs::create_directory_symlink("../.." / rocksdb_folder(""), way_, error);
  // A file system without links is not one that hosts share.
  if (error) way_ = rocksdb_folder(folder);

  keeper_ = std::jthread([this](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any never;
    const Seconds pause(terms_.lease_seconds / kRenewalsPerLease);
    while (!never.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); })) renew();
  });
}

void WriterLock::claim(bool flocked) {
  const std::uint64_t last = highest_claim(folder_);
  const Claim seen = read_claim(folder_, last);
  const auto has_moved = [&] {
    const Claim claim = read_claim(folder_, last);
    return claim != seen && claim.beat != kGivenUp;
  };
  const bool dead = flocked && seen.machine == terms_.machine;
  const double end = now() + terms_.lease_seconds;
  while (!dead && now() < end && read_claim(folder_, last).beat != kGivenUp) {
    if (has_moved()) refuse(folder_);
    std::this_thread::sleep_for(Seconds(terms_.lease_seconds / kRenewalsPerLease / 4));
  }

  number_ = last + 1;
  const fs::path own = claim_folder(folder_, number_);
  std::error_code error;
  fs::create_directory(claims_folder(folder_), error);
  if (!fs::create_directory(own, error)) {
    if (!error) refuse(folder_);
    throw SystemError(
        fmt::format("cannot lock the store '{}': {}", folder_.string(), error.message()));
  }
  // The holder renews and then looks for a higher claim, and this one claims and then looks for a
  // renewal. So at least one of them sees the other.
  if (has_moved() || !renew()) {
    fs::remove_all(own, error);
    refuse(folder_);
  }
  for (const auto& entry : fs::directory_iterator(claims_folder(folder_), error)) {
    if (number_of(entry) >= number_) continue;
    fs::remove(entry.path() / "files", error);
    fs::remove_all(entry.path(), error);
  }
}

WriterLock::~WriterLock() {
  keeper_ = {};
  const fs::path own = claim_folder(folder_, number_);
  std::error_code ignored;
  fs::remove(own / "files", ignored);
  write_claim(own, terms_.machine, kGivenUp);
}

bool WriterLock::renew() {
  const std::scoped_lock lock(renewing_);
  const double start = now();
  const bool held =
      write_claim(claim_folder(folder_, number_), terms_.machine, std::to_string(++renewals_)) &&
      highest_claim(folder_) == number_;
  renewed_at_ = held ? start : start - terms_.lease_seconds;
  return held;
}

void WriterLock::check() {
  if (now() - renewed_at_ < terms_.lease_seconds / 2 || renew()) return;
  const std::uint64_t highest = highest_claim(folder_);
  throw SystemError(
      fmt::format("this run has lost its lock on the store '{}'{}", folder_.string(),
                  highest > number_ ? " to " + read_claim(folder_, highest).name : std::string()));
}

std::optional<Writer> writer_of(const fs::path& folder) {
  const Claim claim = read_claim(folder, highest_claim(folder));
  if (claim.beat == kGivenUp || claim.name.empty()) return std::nullopt;
  Writer writer{claim.name, {}};
  if (claim.machine == this_machine()) {
    const long process =
        std::strtol(claim.name.substr(claim.name.find(' ') + 1).c_str(), nullptr, 10);
    writer.alive = kill(static_cast<pid_t>(process), 0) == 0 || errno == EPERM;
  }
  return writer;
}

}  // namespace firstmove::storage
