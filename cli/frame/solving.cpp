#include "cli/frame/solving.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "analysis/book_credit.h"
#include "analysis/steps.h"
#include "cli/inputs/book_input.h"
#include "jobs/cluster/mpi_world.h"
#include "jobs/cluster/resource_limits.h"

namespace firstmove::cli {
namespace {

constexpr double kSecondsBetweenAttempts = 2;

}  // namespace

std::size_t room_for_results(const SearchOptions& search) {
  const std::size_t memory =
      jobs::share_of(jobs::measure_resources(), {}, 0, search.setup.memory).memory;
  return kFreeRoom + std::min(memory / 2, memory - kLeastMemory);
}

std::vector<Position> positions_to_ask(const Game& game, const Position& position, bool all_moves) {
  return all_moves ? analysis::children_of(game, position) : std::vector{position};
}

analysis::Verdict verdict_from(const Game& game, const jobs::Session& session, Line line,
                               const std::vector<Fact>& facts, bool all_moves) {
  if (!all_moves) return analysis::make_verdict(game, std::move(line), facts.front());
  Fact known = session.known(line.position);
  return analysis::make_verdict(game, std::move(line), std::move(known), facts);
}

Solving::Solving(const Game& game, const SearchCommand& command, jobs::WorkerPool& pool)
    : game_(game),
      command_(command),
      run_(command.start_run(game)),
      pool_(pool),
      database_(open_database()),
      session_(game, *database_, pool,
               {.stop = command.stop,
                .on_progress = [this](const auto& progress) { show("", progress); },
                .recheck = command.search.recheck,
                .training = begin_training()}) {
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
  // The books and the workers come first, so that bad settings leave no store behind.
  const storage::Books books = open_books(command_, game_.name());
  command_.set_up(pool_);
  std::unique_ptr<database::Database> database = open_store();
  database->use_books(books);
  return database;
}

std::unique_ptr<database::Database> Solving::open_store() {
  using database::Database;
  if (command_.store.no_db) return std::make_unique<Database>(game_, std::nullopt);
  const auto imports =
      command_.store.trust_imports ? database::Imports::trusted : database::Imports::hidden;
  if ((command_.store.db || command_.store.always_written) && !command_.store.never_written) {
    mention_foreign_writer(command_.store.folder());
    return std::make_unique<Database>(game_, command_.store.folder(), run_, imports);
  }
  return std::make_unique<Database>(game_, command_.store.folder(), imports);
}

std::optional<jobs::TrainingOptions> Solving::begin_training() {
  const GuideOptions& guide = command_.guide;
  const std::optional<double> limit = command_.search.time_limit;
  jobs::TrainingOptions training{
      .seed = guide.seed,
      .for_forecast = guide.forecast,
      .at_once = guide.forecast && (limit || command_.stop.has_deadline())};
  if (!(guide.automatic() || (guide.file && guide.train_on)) || !jobs::wants_guide(game_, training))
    return std::nullopt;
  // In a batch the limit is for each position, and a round must not take all of a position's time.
  if (limit && command_.position.batch)
    training.tuning.longest_task = std::min(training.tuning.longest_task, *limit / 4);
  if (command_.store.no_db) return training;
  keeper_.emplace(game_, command_.store.folder(), [this](const std::string& sentence) {
    display().clear();
    remark(sentence);
  });
  GuidePtr stored = keeper_->load();
  if (stored && (!pool_.guide() || stored->work > pool_.guide()->work))
    pool_.set_guide(std::move(stored));
  return training;
}

void Solving::add_forecasts(std::span<analysis::Verdict* const> verdicts) {
  if (!command_.guide.forecast) return;
  if (!command_.position.batch) display().clear();
  search([&](const jobs::Session& session) {
    forecaster_.add_to(verdicts, pool_.guide(),
                       [&](const Position& position) { return session.known(position); });
  });
}

void Solving::credit_books(analysis::Verdict& verdict) const {
  if (database_->has_books()) analysis::credit_books(game_, *database_, verdict);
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
  if (!database_->writing() && !command_.store.no_db && !command_.store.never_written &&
      seconds() >= next_attempt_ && (progress.facts > 0 || progress.training > 0))
    try_writing();
  if (keeper_ && database_->writing()) keeper_->offer(pool_.guide());
  if (database_->writing() && !session_.stopped())
    reporter_.update_outline([&] { return session_.outline(); });
  reporter_.update(counted(progress), stage.empty() ? stage_ : stage);
}

void Solving::try_writing() {
  display().clear();
  try {
    database_->start_writing(command_.store.folder(), run_);
    remark(fmt::format("this is taking a while, so what is proven is kept in '{}'",
                       command_.store.folder().string()));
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
  if (keeper_ && database_->writing()) keeper_->finish(pool_.guide());
  reporter_.finish(counted(session_.progress()), session_.stopped());
}

void Solving::warn_if_out_of_reach(const Position& position, bool with_moves) const {
  if (game_.finished(position)) return;
  const Interval known = session_.known(position).bounds;
  if (game_.out_of_reach(position) && !known.settles(command_.answer.precision)) {
    remark(
        "unless it has a quick win, this position is far beyond any that has been solved; "
        "searching anyway");
  }
  if (command_.search.time_limit || !game_.open_ended(position) || known.hi < kDraw) return;
  if (!with_moves &&
      (known.settles(command_.answer.precision) || game_.expand({position, kSlowestWin}, 0).move)) {
    return;
  }
  remark(
      "this question is open-ended: on so large a board a search ends only if it finds a win. "
      "Give --time-limit, or press Ctrl-C to see what is proven by then");
}

void Solving::explain_stop() const {
  if (game_.traits().repeats && !command_.stop.interrupted() && !session_.stopped() &&
      !command_.position.batch) {
    remark(
        "some moves are left unknown, as a search cannot prove an endless draw; a table from "
        "`retro` has them all");
    return;
  }
  const std::string_view cause = cause_of(command_.stop);
  remark(database_->writing()
             ? fmt::format("stopped {}; the same command goes on from the store '{}'", cause,
                           command_.store.folder().string())
             : fmt::format("stopped {}; with --db, a later run would go on from here", cause));
}

}  // namespace firstmove::cli
