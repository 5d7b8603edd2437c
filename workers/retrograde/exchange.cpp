#include "workers/retrograde/exchange.h"

#include <algorithm>
#include <chrono>
#include <numeric>
#include <utility>

#include "solver/core/error.h"

namespace firstmove::workers {
namespace {

/// The topic of a member's number in a `gather`, which stands in the key.
constexpr Topic kGather = 0;
constexpr std::size_t kParcelBytes = std::size_t{1} << 17U;
constexpr std::size_t kMostBytesOnTheWay = std::size_t{1} << 24U;

/// A parcel is its task's id, and then a label and the bytes of each message.
struct Label {
  Address address;
  std::uint64_t size = 0;
};

std::string_view cut(std::string_view& bytes, std::size_t size) {
  if (bytes.size() < size) throw SystemError("a message from another rank cannot be read");
  return std::exchange(bytes, bytes.substr(size)).substr(0, size);
}

}  // namespace

Exchange::Exchange(TaskId id, PostParcel post) : id_(id), post_(std::move(post)) {}

TaskId Exchange::task_of(std::string_view parcel) {
  return values_in<TaskId>(cut(parcel, sizeof(TaskId))).front();
}

void Exchange::deliver(int rank, std::string_view parcel) try {
  cut(parcel, sizeof(TaskId));
  while (!parcel.empty() && !cancelled_) {
    const auto [address, size] = values_in<Label>(cut(parcel, sizeof(Label))).front();
    if (address.topic != kGather) inbox_.put(address, std::string(cut(parcel, size)));
    const std::scoped_lock lock(shared_->mutex);
    if (address.topic != kToStore) use_.bytes_received += sizeof(Label) + size;
    if (address.topic != kGather) continue;
    numbers_[rank].push_back(address.key.first);
    shared_->changed.notify_all();
  }
} catch (...) {
  // Otherwise a later parcel could end the gather, and the sweep would go on with a message
  // missing.
  cancel();
  throw;
}

void Exchange::cancel() {
  const std::scoped_lock lock(shared_->mutex);
  cancelled_ = true;
  shared_->changed.notify_all();
}

void Exchange::join(std::vector<int> ranks, int self) {
  ranks_ = std::move(ranks);
  self_ = self;
  open_parcels_.resize(ranks_.size());
}

void Exchange::send(int member, Address address, std::string message) {
  if (member == self_) {
    inbox_.put(address, std::move(message));
    return;
  }
  std::unique_lock lock(shared_->mutex);
  shared_->changed.wait(
      lock, [&] { return cancelled_ || shared_->bytes_on_the_way < kMostBytesOnTheWay; });
  if (cancelled_) throw Cancelled();
  enclose(member, address, message);
  // Finished work that waited here would be lost in a kill.
  if (open_parcels_[member].size() >= kParcelBytes || address.topic == kToStore) post(member);
}

void Exchange::enclose(int member, Address address, std::string_view message) {
  std::string& parcel = open_parcels_[member];
  if (parcel.empty()) parcel = bytes_of<TaskId>({&id_, 1});
  const Label label{address, message.size()};
  parcel.append(bytes_of<Label>({&label, 1})).append(message);
  (address.topic == kToStore ? use_.bytes_sent_to_store : use_.bytes_sent) +=
      sizeof label + message.size();
}

void Exchange::post(int member) {
  auto bytes = std::make_unique<const std::string>(std::exchange(open_parcels_[member], {}));
  shared_->bytes_on_the_way += bytes->size();
  const auto let_go = [shared = shared_](const std::string* taken) {
    const std::unique_ptr<const std::string> owner(taken);
    const std::scoped_lock lock(shared->mutex);
    shared->bytes_on_the_way -= taken->size();
    shared->changed.notify_all();
  };
  post_({ranks_[member], {bytes.release(), let_go}});
}

std::vector<std::uint64_t> Exchange::gather(std::uint64_t number,
                                            const std::function<void()>& meanwhile) {
  constexpr std::chrono::milliseconds kPause{20};
  std::unique_lock lock(shared_->mutex);
  numbers_[ranks_[self_]].push_back(number);
  for (int member = 0; member < members(); ++member) {
    if (member == self_) continue;
    enclose(member, {kGather, {0, number}}, "");
    post(member);
  }
  std::vector<std::uint64_t> all;
  for (const int rank : ranks_) {
    std::deque<std::uint64_t>& numbers = numbers_[rank];
    while (
        !shared_->changed.wait_for(lock, kPause, [&] { return cancelled_ || !numbers.empty(); })) {
      lock.unlock();
      if (meanwhile) meanwhile();
      lock.lock();
    }
    if (cancelled_) throw Cancelled();
    all.push_back(numbers.front());
    numbers.pop_front();
  }
  return all;
}

std::uint64_t Exchange::sum(std::uint64_t number) {
  const std::vector<std::uint64_t> all = gather(number);
  return std::reduce(all.begin(), all.end());
}

void Exchange::count(RankUse& use) {
  const std::scoped_lock lock(shared_->mutex);
  use.bytes_sent = use_.bytes_sent;
  use.bytes_received = use_.bytes_received;
  use.bytes_sent_to_store = use_.bytes_sent_to_store;
}

}  // namespace firstmove::workers
