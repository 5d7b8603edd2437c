#include "cli/batch/pipeline.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

namespace firstmove::cli {
namespace {

using std::chrono::milliseconds;

constexpr std::size_t kMostRows = std::size_t{1} << 16U;
/// The store takes many facts at once much faster than a few at a time.
constexpr milliseconds kBetweenCommits{200};

jobs::StreamOptions stream_options(const SearchCommand& command) {
  jobs::StreamOptions options{.precision = command.answer.precision,
                              .keep_all = command.store.db.has_value(),
                              .commits = false};
  if (command.search.time_limit) options.time_limit = jobs::duration_of(*command.search.time_limit);
  return options;
}

/// Adds an answer's cost to its row.
Fact take_answer(OpenRow& open, Answer answer) {
  open.nodes += answer.nodes;
  open.seconds += answer.seconds;
  return std::move(answer.fact);
}

/// Symmetric moves have one proof, and the store one cost for them.
Work work_of(const Game& game, const std::vector<Fact>& facts) {
  if (facts.size() == 1) return facts.front().work;
  std::unordered_map<Position, Work> works;
  for (const Fact& fact : facts) {
    Work& work = works[game.fold(fact.position).position];
    work = std::max(work, fact.work);
  }
  Work sum = 0;
  for (const auto& [position, work] : works) sum += work;
  return sum;
}

}  // namespace

Pipeline::Pipeline(const Game& game, const SearchCommand& command, Solving& solving,
                   jobs::Session& session, BatchOutput& output,
                   std::function<void(OpenRow)> put_off)
    : game_(game),
      command_(command),
      solving_(solving),
      session_(session),
      output_(output),
      put_off_(std::move(put_off)),
      stream_(session, stream_options(command)) {}

bool Pipeline::full() const { return stream_.full() || in_order_.size() >= kMostRows; }

void Pipeline::push(OpenRow open) {
  const input::PositionRow& row = open.row;
  std::size_t count = 0;
  if (!row.error && open.game == &game_) {
    if (command_.answer.all_moves) {
      for (Position& child : analysis::children_of(game_, row.line.position))
        stream_.push(std::move(child), count++ > 0);
    } else {
      stream_.push(row.line.position, count++ > 0);
    }
  }
  in_order_.emplace_back(std::move(open), count);
}

bool Pipeline::has_tried_row() const {
  return !in_order_.empty() && in_order_.front().positions <= stream_.tried();
}

void Pipeline::work() {
  constexpr milliseconds kPatience{10};
  stream_.work(empty() || has_tried_row() ? milliseconds{} : kPatience);
  for (; has_tried_row(); in_order_.pop_front()) take_oldest();
  for (auto& [ticket, answer] : stream_.take_late_answers()) {
    const auto [hard, index] = std::move(hard_.extract(ticket).mapped());
    hard->facts[index] = take_answer(hard->open, std::move(answer));
    if (--hard->missing == 0) conclude(hard->open, hard->facts);
  }
}

void Pipeline::take_oldest() {
  auto& [open, positions] = in_order_.front();
  if (open.row.error) {
    output_.put_error(*open.game, open.row);
  } else if (open.game != &game_) {
    reserve_place(open);
    put_off_(std::move(open));
  } else if (positions > stream_.ready()) {
    set_aside(std::move(in_order_.front()));
  } else {
    facts_.clear();
    while (facts_.size() < positions) facts_.push_back(take_answer(open, stream_.pop()));
    conclude(open, facts_);
  }
}

void Pipeline::set_aside(Pending pending) {
  reserve_place(pending.open);
  const auto hard =
      std::make_shared<HardRow>(std::move(pending.open), std::vector<Fact>(pending.positions));
  for (std::size_t index = 0; index < pending.positions; ++index) {
    if (stream_.ready() > 0) {
      hard->facts[index] = take_answer(hard->open, stream_.pop());
    } else {
      hard_.emplace(stream_.set_aside(), std::pair(hard, index));
      ++hard->missing;
    }
  }
}

void Pipeline::reserve_place(OpenRow& open) {
  if (!open.place) open.place = output_.reserve(open.row);
}

void Pipeline::conclude(OpenRow& open, const std::vector<Fact>& facts) {
  analysis::Verdict verdict =
      verdict_from(game_, session_, std::move(open.row.line), facts, command_.answer.all_moves);
  const bool solved = verdict.all_known(command_.answer.precision);
  if (!solved && giving_way_ && !session_.stopped()) {
    open.row.line = std::move(verdict.line);
    reserve_place(open);
    put_off_(std::move(open));
    return;
  }
  verdict.nodes = open.nodes;
  verdict.seconds = open.seconds;
  verdict.work = work_of(game_, facts);
  verdict.imported = command_.store.trust_imports;
  solving_.credit_books(verdict);
  solving_.add_forecasts(std::array{&verdict});
  output_.put_verdict(game_, open.row, verdict,
                      report::status_of(game_, verdict, solved, open.nodes > 0), open.place);
}

// Text is sealed when the commit of its facts begins, and is written when that has ended.
void Pipeline::publish(bool all) {
  storage::FactStore& store = stream_.store();
  if (output_.to_terminal() && output_.has_news()) solving_.display().clear();
  if (all || !solving_.database().writing()) {
    store.commit();
    output_.flush();
    return;
  }
  if (store.committing()) return;
  output_.write_sealed();
  if (const jobs::Clock::time_point now = jobs::Clock::now(); now >= next_commit_) {
    store.begin_commit();
    output_.seal();
    next_commit_ = now + kBetweenCommits;
  }
}

void Pipeline::give_way() {
  giving_way_ = true;
  stream_.end_time();
}

}  // namespace firstmove::cli
