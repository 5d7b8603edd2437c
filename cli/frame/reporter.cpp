#include "cli/frame/reporter.h"

#include <algorithm>
#include <ctime>
#include <string>

#include "storage/files/writer_lock.h"

namespace firstmove::cli {
namespace {

/// It leaves out the options that change only how fast the answer comes, or how it is written.
std::string task_of(const Game& game, const SearchCommand& command) {
  std::string task = command.name + " " + game.title();
  if (!command.position.moves.empty()) task += " " + command.position.moves;
  if (command.position.batch) task += " --batch " + *command.position.batch;
  task += command.own_words();
  if (command.answer.all_moves) task += " --all-moves";
  if (command.answer.precision == Precision::exact) task += " --exact";
  return task;
}

}  // namespace

Reporter::Reporter(const Game& game, const SearchCommand& command, const jobs::WorkerPool& pool,
                   storage::FactStore& store)
    : game_(game),
      command_(command),
      pool_(pool),
      store_(store),
      status_{.task = task_of(game, command)} {}

void Reporter::update(const jobs::Progress& progress, std::string_view stage) {
  display_.update(progress, stage);
  if (jobs::seconds_since(start_) < status_.seconds + 1) return;
  status_.state = storage::Status::State::running;
  write(progress, stage);
}

void Reporter::update_outline(const std::function<jobs::Outline()>& trace) {
  constexpr std::size_t kMostParts = 160;
  // Tracing takes the coordinator's time, so it gets no more than one part in so many.
  constexpr double kWaitPerTracing = 100;
  const double start = jobs::seconds_since(start_);
  if (start < next_outline_) return;
  const PositionOptions& given = command_.position;
  const bool has_line = given.takes == PositionOptions::Takes::one_game && !given.batch;
  const Line line = has_line ? command_.root_in(game_) : Line{game_.start(), ""};
  const jobs::Outline outline = trace();
  const bool is_split = outline.leaves().size() < outline.nodes.size();
  status_.outline =
      is_split ? describe(game_, outline, root_moves(game_, line), kMostParts) : storage::Outline{};
  next_outline_ = start + std::max(1.0, kWaitPerTracing * (jobs::seconds_since(start_) - start));
}

void Reporter::finish(const jobs::Progress& progress, bool stopped) {
  display_.clear();
  status_.state = stopped ? storage::Status::State::stopped : storage::Status::State::done;
  if (!stopped) status_.outline = {};
  write(progress, "");
}

void Reporter::write(const jobs::Progress& progress, std::string_view stage) {
  constexpr std::size_t kRecent = 30;
  const double seconds = jobs::seconds_since(start_);
  status_.core_seconds += (seconds - std::exchange(status_.seconds, seconds)) * pool_.threads();
  status_.updated_unix_seconds = std::time(nullptr);
  status_.asked = progress.asked;
  status_.answered = progress.answered;
  status_.stage = command_.place_in_job;
  status_.stage += fmt::format("{}{}", status_.stage.empty() || stage.empty() ? "" : ", ", stage);
  status_.nodes = progress.nodes;
  status_.nodes_per_second = static_cast<double>(progress.nodes - recent_.front().second) /
                             (seconds - recent_.front().first);
  status_.facts = progress.facts;
  status_.rechecked = progress.rechecked;
  status_.training = progress.training;
  status_.in_training = progress.in_training;
  // A run that is stopped has still as much to do.
  if (status_.state != storage::Status::State::stopped) status_.nodes_left = progress.nodes_left;
  status_.workers.clear();
  for (const jobs::WorkerPool::Member& member : pool_.members())
    status_.workers.push_back({member.host, member.threads, member.load, member.nodes});
  store_.report(status_);
  recent_.emplace_back(seconds, progress.nodes);
  if (recent_.size() > kRecent) recent_.pop_front();
}

jobs::RootMoves root_moves(const Game& game, Line line) {
  return [&game, own = std::move(line)](const Position& position) {
    return position == own.position ? own.moves : game.moves_to(position);
  };
}

void mention_foreign_writer(const std::filesystem::path& store) {
  const std::optional<storage::Writer> writer = storage::writer_of(store);
  if (!writer || writer->alive) return;
  remark(fmt::format("waiting up to {:g} s to see whether {} still writes to '{}'",
                     storage::LockTerms{}.lease_seconds, writer->name, store.string()));
}

}  // namespace firstmove::cli
