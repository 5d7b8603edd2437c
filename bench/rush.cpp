// Times the coordinator and its store over MPI, on jobs that take the workers almost no time.
//
//     mpirun -n 5 firstmove_rush STORE
//
// STORE is a folder that it makes and removes. It prints a line of JSON: the results that came from
// other ranks and in all, the seconds that they took, and the coordinator's processor time.
#include <fmt/core.h>

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "bench/program.h"
#include "jobs/cluster/mpi_transport.h"
#include "jobs/proof/session.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/sample.h"
#include "storage/facts/disk_store.h"

namespace firstmove {
namespace {

class CountingTransport final : public jobs::Transport {
 public:
  explicit CountingTransport(jobs::Transport& real) : real_(real) {}

  [[nodiscard]] int workers() const override { return real_.workers(); }
  void send(int worker, workers::Order order) override { real_.send(worker, std::move(order)); }
  std::optional<jobs::Letter> receive(std::chrono::microseconds patience) override {
    std::optional<jobs::Letter> letter = real_.receive(patience);
    if (letter && std::holds_alternative<workers::JobResult>(letter->report)) {
      ++results;
      remote += letter->worker == 0 ? 0 : 1;
    }
    return letter;
  }

  std::size_t results = 0;
  std::size_t remote = 0;

 private:
  jobs::Transport& real_;
};

void coordinate(jobs::Transport& real, const std::filesystem::path& folder) {
  const auto game = make_game("connect4");
  Sampler sampler(*game, 1);
  std::vector<Position> positions(100'000);
  for (Position& position : positions) position = sampler.next(26, 30).position;

  storage::DiskStore store(folder, game->name(), storage::start_run("", "rush"));
  CountingTransport transport(real);
  jobs::WorkerPool pool(transport);
  pool.set_up({.game = game->name(), .threads = 1, .memory = kLeastMemory});
  const jobs::Clock::time_point start = pool.now();
  const double before = jobs::processor_seconds(CLOCK_THREAD_CPUTIME_ID);
  jobs::Session(*game, store, pool).answer(positions, Precision::value);
  fmt::print(R"({{"remote":{},"results":{},"seconds":{:.3f},"coordinator_seconds":{:.3f}}})"
             "\n",
             transport.remote, transport.results, jobs::seconds_in(pool.now() - start),
             jobs::processor_seconds(CLOCK_THREAD_CPUTIME_ID) - before);
}

}  // namespace

bool run_benchmark(const std::vector<std::string>& words) {
  if (words.size() != 2) throw InputError("usage: mpirun -n RANKS firstmove_rush STORE");
  jobs::MpiWorld world("rush", words[1]);
  jobs::MpiTransport transport(world);
  if (world.rank() == 0) {
    if (std::filesystem::exists(words[1])) throw InputError("STORE must not be there yet");
    coordinate(transport, words[1]);
    std::filesystem::remove_all(words[1]);
    transport.dismiss();
  } else {
    transport.serve_coordinator({});
  }
  world.leave(0, std::nullopt);
  return true;
}

}  // namespace firstmove
