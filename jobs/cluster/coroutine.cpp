#include "jobs/cluster/coroutine.h"

#include <utility>

namespace firstmove::jobs {

Coroutine::~Coroutine() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_one();
}

void Coroutine::start(std::function<void()> function) { function_ = std::move(function); }

void Coroutine::resume() {
  if (!thread_.joinable()) thread_ = std::jthread([this] { serve(); });
  hand_over(true);
  if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
}

void Coroutine::pause() { hand_over(false); }

void Coroutine::hand_over(bool inside) {
  std::unique_lock lock(mutex_);
  inside_ = inside;
  lock.unlock();
  changed_.notify_one();
  lock.lock();
  changed_.wait(lock, [&] { return inside_ != inside || closing_; });
}

void Coroutine::serve() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return inside_; });
  lock.unlock();
  // Only the destructor hands over with no function.
  while (function_) {
    try {
      function_();
    } catch (...) {
      thrown_ = std::current_exception();
    }
    function_ = nullptr;
    pause();
  }
}

}  // namespace firstmove::jobs
