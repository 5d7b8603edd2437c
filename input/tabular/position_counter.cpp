#include "input/tabular/position_counter.h"

#include <stdexcept>
#include <utility>

namespace firstmove::input {

PositionCounter::PositionCounter(const Game& game, std::string path, Notation notation,
                                 Scores scores) {
  std::packaged_task count([&game, path = std::move(path), notation,
                            scores](const std::stop_token& stop) -> std::optional<std::size_t> {
    try {
      LineReader lines = open_batch(path, nullptr);
      PositionReader reader(game, lines, notation, scores);
      std::size_t rows = 0;
      while (!reader.ended()) {
        if (stop.stop_requested()) return std::nullopt;
        rows += reader.skip(std::chrono::seconds(1)) ? 1 : 0;
      }
      return rows;
    } catch (const std::runtime_error&) {
      // The batch itself reports the fault when it gets there.
      return std::nullopt;
    }
  });
  total_ = count.get_future();
  thread_ = std::jthread(std::move(count));
  // Time enough for a small file, whose total then shows from the start.
  total_.wait_for(std::chrono::milliseconds(10));
}

std::optional<std::size_t> PositionCounter::total() const {
  const bool done = total_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  return done ? total_.get() : std::nullopt;
}

}  // namespace firstmove::input
