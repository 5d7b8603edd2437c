// One request's oracle. It answers from the database, and joins the queue for a search only when
// that falls short.
#pragma once

#include <memory>
#include <optional>

#include "analysis/forecaster.h"
#include "database/shared_database.h"
#include "jobs/cluster/clock.h"
#include "service/api/service.h"
#include "service/search/search_queue.h"
#include "solver/oracle.h"

namespace firstmove::jobs {
class Session;
}

namespace firstmove::service {

/// It throws Refusal if the queue is full, or if the look-ups themselves take too long.
class RequestOracle final : public Oracle {
 public:
  /// It searches for at most `seconds` in all, counted from when its turn comes.
  RequestOracle(std::shared_ptr<database::SharedDatabase> shared, SearchQueue& queue,
                double seconds, StopToken stop);
  ~RequestOracle() override;
  RequestOracle(const RequestOracle&) = delete;
  RequestOracle& operator=(const RequestOracle&) = delete;

  std::vector<Answer> answer(std::span<const Position> positions, Precision precision) override;
  std::vector<Answer> decide(std::span<const Question> questions) override;
  Fact glance(const Line& line) override;

  [[nodiscard]] const Game& game() const { return shared_->game(); }
  [[nodiscard]] const database::Database& database() const { return database_; }
  /// Records a contradiction that the request has found, and returns a sentence for the client.
  std::string record(const Contradiction& contradiction);
  /// Whether it has search time left.
  [[nodiscard]] bool may_search() const;
  /// Whether it has searched until its time was up.
  [[nodiscard]] bool ran_out() const { return search_ends_ && !may_search(); }
  /// Waits for its turn, if it has yet to have it. Returns `may_search`.
  bool begin_search();
  void check_time() const;
  /// Stops when its search time is up, or at once if it has none.
  [[nodiscard]] StopToken search_stop() const { return stop_.until(search_ends_.value_or(start_)); }

  /// Lets the search train a guide from its start, which leaves it less time. Must be called before
  /// any search.
  void train_for_forecasts();
  /// Guesses at what the verdicts leave unknown, if it may search and there is a guide.
  void add_forecasts(std::span<analysis::Verdict* const> verdicts);

  [[nodiscard]] Work nodes() const { return nodes_; }
  [[nodiscard]] double seconds() const { return jobs::seconds_since(start_); }

 private:
  template <class Ask>
  std::vector<Answer> search(const Ask& ask);

  std::shared_ptr<database::SharedDatabase> shared_;
  database::Database database_ = shared_->open();
  SearchQueue& queue_;
  std::optional<jobs::TrainingOptions> training_ = queue_.settings().training;
  double seconds_;
  StopToken stop_;
  jobs::Clock::time_point start_ = jobs::Clock::now();
  jobs::Clock::time_point look_ups_end_;
  std::optional<jobs::Clock::time_point> search_ends_;
  Work nodes_ = 0;
  std::optional<SearchQueue::Ticket> ticket_;
  std::unique_ptr<jobs::Session> session_;
  std::optional<analysis::Forecaster> forecaster_;
  jobs::Clock::duration forecasting_{};
};

}  // namespace firstmove::service
