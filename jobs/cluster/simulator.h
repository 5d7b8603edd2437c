// A cluster in virtual time, on one core. Its hosts really search, each with a table that its
// threads share in short turns, and every message goes through the wire format. The real session
// and coordinator drive it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <random>
#include <vector>

#include "jobs/cluster/transport.h"
#include "solver/game.h"

namespace firstmove::jobs {

/// In seconds.
struct Costs {
  double node = 0;
  /// For a worker to learn a known fact of a job, or a word of gossip.
  double fact = 0;
  /// Whether the workers and the coordinator are charged the processor time that they take, in
  /// place of those two. A run then never repeats.
  bool measured = false;
  /// For the coordinator to send or take a message, beyond the work that it does on it.
  double message = 2e-6;
  /// A message's delay, including the nap of the rank that waits for it.
  double delay = 5e-4;
  /// After so long, a thread lets the others of its host run.
  double turn = 5e-4;
};

/// What goes wrong, by seeded chance.
struct Mishaps {
  std::uint64_t seed = 0;
  /// A message takes up to so many seconds more, and so may be overtaken.
  double jitter = 0;
  /// The chance that a message comes twice.
  double repeat = 0;
  /// The chance that a worker hangs before a slice, for up to `longest_hang`, or dies. Worker 0
  /// does neither, as it is the coordinator's process.
  double hang = 0;
  double longest_hang = 0;
  double death = 0;
};

/// Its workers are set up only once, with any number of threads, and take jobs, samples, batch
/// tasks and training tasks.
class Simulator final : public Transport {
 public:
  struct Tally {
    std::uint64_t results = 0;
    std::uint64_t facts_learned = 0;
    std::uint64_t hangs = 0;
    std::uint64_t repeats = 0;
    /// Summed over the threads.
    double busy_seconds = 0;
    double coordinator_seconds = 0;
  };

  /// The game must outlive it.
  Simulator(const Game& game, int workers, Costs costs, Mishaps mishaps = {});
  ~Simulator() override;
  Simulator(const Simulator&) = delete;
  Simulator& operator=(const Simulator&) = delete;

  [[nodiscard]] int workers() const override { return static_cast<int>(ranks_.size()); }
  void send(int worker, workers::Order order) override;
  std::optional<Letter> receive(std::chrono::microseconds patience) override;
  [[nodiscard]] Clock::time_point now() const override;

  [[nodiscard]] const Tally& tally() const { return tally_; }

 private:
  struct Rank;
  struct Thread;
  struct Outcome;

  double chance();
  /// Runs `action` then, or once the rank has stopped hanging.
  void at(double time, int rank, std::function<void()> action);
  void transmit(double time, int rank, const std::function<void()>& arrive);
  void charge_coordinator();

  void obey(int rank, int sender, workers::Order order);
  void set_up(int rank, const workers::Setup& setup);
  void beat(int rank, double interval);
  /// Gives the tasks that wait to the threads that are free.
  void wake(int rank);
  void work(int rank, int thread);
  /// Does a slice of a job, or the whole of another task.
  Outcome work_on(int rank, Thread& thread);
  Outcome work_on_job(int rank, Thread& thread, const workers::Job& job, StopToken stop);
  void begin_turn(Thread& thread) const;
  void end_turn(Thread& thread) const;
  void end_step(int rank, Thread& thread);
  void report(double time, int rank, const workers::Report& report);
  void plan_gossip(int rank);

  const Game& game_;
  Costs costs_;
  Mishaps mishaps_;
  std::mt19937_64 random_;
  std::vector<std::unique_ptr<Rank>> ranks_;
  std::multimap<double, std::pair<int, std::function<void()>>> agenda_;
  /// The reports that have reached the coordinator, by the time of that.
  std::multimap<double, std::pair<int, std::string>> mail_;
  /// Of the event that is running, and of the coordinator, which may be ahead.
  double time_ = 0;
  double coordinator_time_ = 0;
  double processor_mark_ = 0;
  Tally tally_;
};

}  // namespace firstmove::jobs
