#include "workers/retrograde/retro_worker.h"

#include <sys/resource.h>

#include <ctime>
#include <utility>

#include "solver/registry.h"
#include "workers/retrograde/row_passes.h"
#include "workers/retrograde/sector_sweeps.h"

namespace firstmove::workers {
namespace {

void measure_process(RankUse& use) {
  constexpr std::uint64_t kKibibyte = 1024;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  use.peak_memory = kKibibyte * usage.ru_maxrss;
  use.cpu_seconds = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

}  // namespace

RetroWorker::RetroWorker(std::function<void(Report)> report, PostParcel post)
    : report_(std::move(report)), post_(std::move(post)) {}

RetroWorker::~RetroWorker() { dismiss(); }

void RetroWorker::set_up(std::string game, const SolverOptions& options, int threads) {
  dismiss();
  game_ = std::move(game);
  options_ = options;
  threads_ = threads;
}

void RetroWorker::start(RetroTask task) {
  dismiss();
  current_ = task.id;
  exchanges_.erase(exchanges_.begin(), exchanges_.lower_bound(current_));
  Exchange& exchange = exchanges_.try_emplace(current_, current_, post_).first->second;
  exchange.join(task.ranks, task.member);
  thread_ = std::jthread([this, &exchange, own = std::move(task)] { run(own, exchange); });
}

void RetroWorker::dismiss() {
  cancel(current_);
  thread_ = {};
  exchanges_.erase(current_);
}

void RetroWorker::cancel(TaskId id) {
  if (const auto found = exchanges_.find(id); found != exchanges_.end()) found->second.cancel();
}

void RetroWorker::deliver(int rank, std::string_view parcel) {
  const TaskId id = Exchange::task_of(parcel);
  if (id > current_ || exchanges_.contains(id))
    exchanges_.try_emplace(id, id, post_).first->second.deliver(rank, parcel);
}

void RetroWorker::run(const RetroTask& task, Exchange& exchange) const {
  RetroResult result{.id = task.id};
  try {
    const std::unique_ptr<Game> game = make_game(game_);
    Team team(*game, task, options_.isa, threads_, exchange);
    Archive archive(team, options_.memory);
    result.use.sees_store = archive.is_keeper();
    if (game->material() != nullptr) {
      result.use.peak_bytes_held = pass_over_rows(team, archive);
    } else {
      sweep_sectors(team, archive);
    }
    result.outcome = RetroResult::Outcome::whole;
  } catch (const JournalsDamaged&) {
    result.outcome = RetroResult::Outcome::damaged;
  } catch (...) {
    // A rank that was given up may wake to find its files gone.
    if (!exchange.cancelled()) {
      report_(current_failure());
      return;
    }
  }
  exchange.count(result.use);
  result.use.peak_bytes_held += exchange.inbox().peak();
  measure_process(result.use);
  report_(result);
}

}  // namespace firstmove::workers
