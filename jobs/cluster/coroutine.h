// Runs a function in turns, so that the simulator can interleave the searches of a host's threads.
#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

namespace firstmove::jobs {

/// The function has a thread of its own, but never runs at the same time as its caller.
class Coroutine {
 public:
  Coroutine() = default;
  /// A function that has paused runs to its end, with no further pause.
  ~Coroutine();
  Coroutine(const Coroutine&) = delete;
  Coroutine& operator=(const Coroutine&) = delete;

  /// Sets the function for `resume`. The last one must have ended.
  void start(std::function<void()> function);
  /// Runs the function until it pauses or ends, and throws what it throws.
  void resume();
  /// For the function to call.
  void pause();

  /// Whether a function has been set, and has not ended.
  [[nodiscard]] bool unfinished() const { return function_ != nullptr; }

 private:
  void serve();
  /// Hands over to the other side, and waits for it to hand back.
  void hand_over(bool inside);

  std::function<void()> function_;
  std::exception_ptr thrown_;
  std::mutex mutex_;
  std::condition_variable changed_;
  bool inside_ = false;
  bool closing_ = false;
  std::jthread thread_;
};

}  // namespace firstmove::jobs
