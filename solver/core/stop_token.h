// The one way to tell work to stop, from a command down to a search.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <functional>

namespace firstmove {

/// A cheap value that says whether work should end early. It refers to its flag and its condition,
/// which must outlive it. The default one never stops anything.
///
/// A worker gives its searches a token with a flag alone, so that a poll reads one atomic.
class StopToken {
 public:
  using Clock = std::chrono::steady_clock;

  StopToken() = default;
  /// Stops once the flag is set.
  StopToken(const std::atomic<bool>& flag) : flag_(&flag) {}
  StopToken(std::atomic<bool>&&) = delete;

  /// A copy that also stops at the deadline. Of two deadlines, the earlier holds.
  [[nodiscard]] StopToken until(Clock::time_point deadline) const {
    StopToken token = *this;
    token.deadline_ = std::min(deadline_, deadline);
    return token;
  }

  /// A copy that also stops when the condition holds, in place of any earlier condition.
  [[nodiscard]] StopToken or_when(const std::function<bool()>* condition) const {
    StopToken token = *this;
    token.condition_ = *condition ? condition : nullptr;
    return token;
  }

  [[nodiscard]] bool requested() const {
    return interrupted() || (has_deadline() && Clock::now() >= deadline_);
  }
  /// The same by another clock, such as the simulator's.
  [[nodiscard]] bool requested(Clock::time_point now) const {
    return interrupted() || now >= deadline_;
  }

  /// Whether something other than the deadline asks for a stop.
  [[nodiscard]] bool interrupted() const {
    return (flag_ != nullptr && flag_->load(std::memory_order_relaxed)) ||
           (condition_ != nullptr && (*condition_)());
  }
  [[nodiscard]] bool has_deadline() const { return deadline_ != Clock::time_point::max(); }

 private:
  const std::atomic<bool>* flag_ = nullptr;
  const std::function<bool()>* condition_ = nullptr;
  Clock::time_point deadline_ = Clock::time_point::max();
};

}  // namespace firstmove
