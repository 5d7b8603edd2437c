#include "cli/frame/solving.h"

#include <fmt/core.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "analysis/steps.h"
#include "cli/frame/build_id.h"
#include "cli/frame/output.h"
#include "cli/frame/stop_signal.h"
#include "database/stored_game.h"
#include "jobs/cluster/mpi_world.h"
#include "jobs/cluster/resource_limits.h"
#include "solver/core/error.h"

namespace firstmove::cli {
namespace {

constexpr double kSecondsBetweenAttempts = 2;

}  // namespace

std::size_t room_for_results(const Options& options) {
  const std::size_t memory =
      jobs::share_of(jobs::measure_resources(), {}, 0, options.setup.memory).memory;
  return kFreeRoom + std::min(memory / 2, memory - kLeastMemory);
}

Solving::Solving(const Game& game, const Options& options, jobs::WorkerPool& pool)
    : game_(game),
      options_(options),
      run_(database::start_run(game, build_id(), options.command_line)),
      pool_(pool),
      database_(open_database()),
      display_(!options.quiet),
      session_(game, *database_, pool,
               {.stop = options.stop,
                .on_progress = [this](const auto& progress) { show("", progress); },
                .recheck = options.recheck}) {
  if (!jobs::MpiWorld::launched()) return;
  const int cores = jobs::measure_resources().cores;
  const int threads = pool.members().front().threads;
  if (threads > cores && std::cmp_less(cores, std::thread::hardware_concurrency())) {
    remark(
        fmt::format("{} threads are bound to {} of this node's cores; give mpirun --bind-to none",
                    threads, cores));
  }
}

std::unique_ptr<database::Database> Solving::open_database() {
  using database::Database;
  // The workers come first, so that bad settings leave no store behind.
  pool_.set_up(options_.setup);
  if (options_.no_db) return std::make_unique<Database>(game_, std::nullopt);
  const auto imports =
      options_.trust_imports ? database::Imports::trusted : database::Imports::hidden;
  const Command command = options_.command;
  if (options_.db || command == Command::table || command == Command::joseki ||
      command == Command::strategy) {
    mention_foreign_writer(options_.store());
    return std::make_unique<Database>(game_, options_.store(), run_, imports);
  }
  return std::make_unique<Database>(game_, options_.store(), imports);
}

jobs::Progress Solving::counted(jobs::Progress progress) const {
  if (counts_) std::tie(progress.answered, progress.asked) = *counts_;
  return progress;
}

void Solving::check_imports_along(const Line& line) const {
  if (database_->has_imports()) database_->check_imports_along(analysis::steps_of(game_, line));
}

double Solving::seconds() const { return jobs::seconds_since(start_); }

void Solving::show(std::string_view stage, const jobs::Progress& progress) {
  // A batch may have spent its time waiting for input.
  if (!database_->writing() && !options_.no_db && seconds() >= next_attempt_ && progress.facts > 0)
    try_writing();
  display_.update(stage.empty() ? "" : fmt::format("{}: ", stage), counted(progress));
  reporter_.update(counted(progress), stage);
}

void Solving::try_writing() {
  display_.clear();
  try {
    database_->start_writing(options_.store(), run_);
    remark(fmt::format("this is taking a while, so what is proven is kept in '{}'",
                       options_.store().string()));
  } catch (const Contradiction&) {
    throw;
  } catch (const std::runtime_error& error) {
    if (!std::exchange(refused_, true)) {
      remark(fmt::format("{}; what is proven is held in memory until that changes", error.what()));
    }
    next_attempt_ = seconds() + kSecondsBetweenAttempts;
  }
}

void Solving::finish() {
  if (!database_->writing() && refused_) try_writing();
  display_.clear();
  reporter_.finish(counted(session_.progress()), session_.stopped());
}

void Solving::warn_if_out_of_reach(const Position& position, bool with_moves) const {
  if (game_.finished(position)) return;
  const Interval known = session_.known(position).bounds;
  if (game_.out_of_reach(position) && !known.settles(options_.precision)) {
    remark(
        "unless it has a quick win, this position is far beyond any that has been solved; "
        "searching anyway");
  }
  if (options_.time_limit || !game_.open_ended(position) || known.hi < kDraw) return;
  if (!with_moves &&
      (known.settles(options_.precision) || game_.expand({position, kSlowestWin}, 0, 0).move)) {
    return;
  }
  remark(
      "this question is open-ended: on so large a board a search ends only if it finds a win. "
      "Give --time-limit, or press Ctrl-C to see what is proven by then");
}

void Solving::explain_stop() const {
  if (game_.traits().repeats && !options_.stop.interrupted() && !session_.stopped() &&
      !options_.batch) {
    remark(
        "some moves are left unknown, as a search cannot prove an endless draw; a table from "
        "`retro` has them all");
    return;
  }
  const std::string_view cause = cause_of(options_.stop);
  remark(database_->writing()
             ? fmt::format("stopped {}; the same command goes on from the store '{}'", cause,
                           options_.store().string())
             : fmt::format("stopped {}; with --db, a later run would go on from here", cause));
}

}  // namespace firstmove::cli
