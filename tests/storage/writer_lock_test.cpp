// Another host is played by a lock with another machine's name, and by taking away the file that
// `flock` holds, as on a file system where that reaches only one host.
#include "storage/files/writer_lock.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <fstream>

#include "solver/core/error.h"
#include "storage/files/folder.h"
#include "tests/support/scratch.h"

namespace firstmove::storage {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class Lock : public ::testing::Test {
 protected:
  void defeat_flock() {
    fs::remove(lock_file(folder));
    firstmove::testing::write_file(lock_file(folder), "");
  }

  /// A writer that takes the lock and is then stopped. Woken, it exits with 0 if it can do no harm.
  pid_t stopped_writer(const LockTerms& terms) {
    const pid_t child = fork();
    if (child == 0) {
      WriterLock lock(folder, terms);
      raise(SIGSTOP);
      if (std::ofstream(lock.way_to_files() / "harm")) _exit(1);
      try {
        lock.check();
      } catch (const SystemError&) {
        _exit(0);
      }
      _exit(2);
    }
    waitpid(child, nullptr, WUNTRACED);
    return child;
  }

  static int end(pid_t child, int signal) {
    int status = 0;
    kill(child, signal);
    waitpid(child, &status, 0);
    return status;
  }

  firstmove::testing::Scratch scratch;
  fs::path folder = scratch / "store";
};

TEST_F(Lock, HoldsAgainstAnotherHostAndIsFreeOnceGivenUp) {
  {
    WriterLock first(folder, {2, "one"});
    defeat_flock();
    EXPECT_THAT([&] { WriterLock(folder, {40, "two"}); },
                ThrowsMessage<SystemError>(HasSubstr("process " + std::to_string(getpid()))));
    EXPECT_NO_THROW(first.check());
    EXPECT_TRUE(writer_of(folder));
  }
  EXPECT_FALSE(writer_of(folder));
  EXPECT_NO_THROW(WriterLock(folder, {1e6, "two"}));
}

TEST_F(Lock, IsReclaimedAfterACrashAtOnceOnThatHostAndAfterALeaseOnAnother) {
  end(stopped_writer({1e6, "one"}), SIGKILL);
  end(stopped_writer({1e6, "one"}), SIGKILL);
  const auto start = Clock::now();
  const WriterLock second(folder, {0.3, "two"});
  EXPECT_GE(Clock::now() - start, std::chrono::milliseconds(300));
}

TEST_F(Lock, AWriterThatWakesAfterItWasReplacedReachesNoFile) {
  const pid_t first = stopped_writer({0.3, "one"});
  defeat_flock();
  WriterLock second(folder, {0.3, "two"});
  EXPECT_EQ(end(first, SIGCONT), 0);
  EXPECT_NO_THROW(second.check());
  EXPECT_TRUE(std::ofstream(second.way_to_files() / "fine"));
}

}  // namespace
}  // namespace firstmove::storage
