// How the ranks that make a tablebase send each other messages and wait for each other. It needs
// only a transport that keeps each rank's parcels in order.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "workers/protocol/messages.h"
#include "workers/retrograde/inbox.h"

namespace firstmove::workers {

/// Some messages for one rank. The transport must hold the bytes until that rank has taken them,
/// and then let go: this is how a sender learns that it may send more.
struct Parcel {
  int rank = 0;
  std::shared_ptr<const std::string> bytes;
};
/// It only queues the parcel: letting go takes a lock that the caller holds.
using PostParcel = std::function<void(Parcel)>;

/// Thrown to end the work of a task that is cancelled.
struct Cancelled : std::exception {};

/// The topic of finished work on its way to the store, which is not counted with the sweeps.
inline constexpr Topic kToStore = 1;

/// For messages that are plain values, as they lie in memory. All ranks run the same build.
template <class Value>
std::string bytes_of(std::span<const Value> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}
template <class Value>
std::vector<Value> values_in(std::string_view bytes) {
  std::vector<Value> values(bytes.size() / sizeof(Value));
  bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(Value));
  return values;
}

/// One rank's end, for one task. Members are numbered by their place in the task's `ranks`.
class Exchange {
 public:
  Exchange(TaskId id, PostParcel post);

  static TaskId task_of(std::string_view parcel);

  /// For the transport's thread. Other ranks may begin the first `gather` before this rank has
  /// joined, so parcels may come at any time.
  void deliver(int rank, std::string_view parcel);
  /// Makes every wait, now or later, throw Cancelled.
  void cancel();
  [[nodiscard]] bool cancelled() const { return cancelled_; }

  void join(std::vector<int> ranks, int self);
  [[nodiscard]] int members() const { return static_cast<int>(ranks_.size()); }
  [[nodiscard]] int self() const { return self_; }

  /// Puts a message into a member's inbox, by the end of the next `gather` at the latest. It waits
  /// while too many bytes are on their way. Threads may call it together.
  void send(int member, Address address, std::string message);
  /// Waits until every member has called it, and all that they sent before has come. Gives each
  /// member's number. It calls `meanwhile` from time to time.
  std::vector<std::uint64_t> gather(std::uint64_t number = 0,
                                    const std::function<void()>& meanwhile = {});
  std::uint64_t sum(std::uint64_t number);

  Inbox& inbox() { return inbox_; }
  /// Fills in the bytes that were sent and received.
  void count(RankUse& use);

 private:
  /// It lasts until the transport has let go of the last parcel.
  struct Shared {
    std::mutex mutex;
    std::condition_variable changed;
    std::size_t bytes_on_the_way = 0;
  };

  /// These two need the lock.
  void enclose(int member, Address address, std::string_view message);
  void post(int member);

  TaskId id_;
  PostParcel post_;
  std::vector<int> ranks_;
  int self_ = 0;
  Inbox inbox_;
  std::atomic<bool> cancelled_ = false;

  /// Its mutex guards the rest.
  std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
  /// By member: the parcel that is being filled.
  std::vector<std::string> open_parcels_;
  /// By rank: its numbers for this `gather` and the next.
  std::map<int, std::deque<std::uint64_t>> numbers_;
  RankUse use_;
};

}  // namespace firstmove::workers
