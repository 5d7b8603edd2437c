// One thread's search for a job, a slice at a time, with what it finds turned into facts.
#pragma once

#include <unordered_map>
#include <vector>

#include "solver/game.h"
#include "workers/protocol/messages.h"

namespace firstmove::workers {

/// Going on after a slice costs only the walk back down, since the searcher keeps its table.
class JobSearch {
 public:
  /// Loads the job's known facts into the searcher, unless it is `helping` another thread. A helper
  /// has no budget.
  JobSearch(const Game& game, Searcher& searcher, const Job& job, bool helping = false);

  /// Searches for one slice, or does the job's review. The update is empty if the job is not
  /// sliced. A recheck ignores the guide.
  GossipUpdate step(StopToken stop, GuidePtr guide = {});

  [[nodiscard]] bool done() const { return done_; }
  [[nodiscard]] bool answered() const { return answered_; }
  [[nodiscard]] Work work() const { return result_.work; }
  JobResult take_result();

 private:
  void note_leads(const std::vector<Lead>& found);

  const Game& game_;
  Searcher& searcher_;
  const Job& job_;
  Work budget_;
  JobResult result_;
  /// The costly leads found so far, for the coordinator.
  std::unordered_map<Position, Work> costly_leads_;
  /// Where the next slice picks up.
  std::vector<Lead> leads_;
  bool done_ = false;
  bool answered_ = false;
};

/// Adds one thread's share to the result of a job.
void add_share(JobResult& whole, JobResult share);

/// Sets a part of the memory aside for the look ahead, in a game where a guide pays.
SolverOptions for_a_guide(const Game& game, SolverOptions options);

/// The other engine, with an eighth as much memory.
SolverOptions for_rechecks(const Game& game, SolverOptions options);

}  // namespace firstmove::workers
