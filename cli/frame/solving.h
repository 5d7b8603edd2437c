// What every solving command needs: workers, a database, a session over them, and a progress line.
#pragma once

#include <memory>
#include <optional>

#include "analysis/forecaster.h"
#include "analysis/verdict.h"
#include "cli/frame/reporter.h"
#include "database/database.h"
#include "jobs/guide/guide_files.h"
#include "jobs/proof/session.h"

namespace firstmove::cli {

/// Results beyond this size come out of the search's memory, of which they may take half.
inline constexpr std::size_t kFreeRoom = 80 * kMebibyte;
std::size_t room_for_results(const SearchOptions& search);

/// The position itself, or with `all_moves` its children.
std::vector<Position> positions_to_ask(const Game& game, const Position& position, bool all_moves);
/// The verdict that follows from the facts about those positions.
analysis::Verdict verdict_from(const Game& game, const jobs::Session& session, Line line,
                               const std::vector<Fact>& facts, bool all_moves);

/// Make it only when the input is known to be good, since it may create the store.
class Solving {
 public:
  Solving(const Game& game, const SearchCommand& command, jobs::WorkerPool& pool);

  /// Does work with the session. The database records any contradiction that the work finds.
  template <class Work>
  decltype(auto) search(const Work& work) {
    return database_->guard([&]() -> decltype(auto) { return work(session_); });
  }
  /// The same for the work of a command about one line. `with_moves` is whether the results of the
  /// moves after the line are wanted too.
  template <class Work>
  auto search_from(const Line& line, bool with_moves, const Work& work) {
    return search([&](jobs::Session& session) {
      check_imports_along(line);
      warn_if_out_of_reach(line.position, with_moves);
      auto result = work(session);
      check_imports_along(line);
      return result;
    });
  }

  [[nodiscard]] ProgressDisplay& display() { return reporter_.display(); }
  [[nodiscard]] const database::Database& database() const { return *database_; }
  [[nodiscard]] const jobs::Progress& progress() const { return session_.progress(); }
  [[nodiscard]] double seconds() const;

  /// From now on the progress counts these, such as a batch's rows, and not the positions that the
  /// session is asked about. A total of zero is not known.
  void count(std::size_t answered, std::size_t total, std::string_view stage = "") {
    counts_ = {answered, total};
    stage_ = stage;
  }
  /// Shows the progress of work that is done outside the session.
  void show(std::string_view stage, const jobs::Progress& progress);

  /// Says so if the position is plainly out of reach, or its search may never end, and it is not
  /// known already.
  void warn_if_out_of_reach(const Position& position, bool with_moves = false) const;
  /// With --forecast, adds guesses at what these verdicts leave unknown.
  void add_forecasts(std::span<analysis::Verdict* const> verdicts);
  /// Marks the parts of a verdict that come from a book.
  void credit_books(analysis::Verdict& verdict) const;
  /// Notes in a result what it has cost, and whether it may rest on books or imported facts.
  void stamp(auto& result) const {
    if constexpr (requires { credit_books(result); }) credit_books(result);
    if constexpr (requires { credit_books(result.rows.front().verdict); }) {
      for (auto& row : result.rows) credit_books(row.verdict);
    }
    result.nodes = progress().nodes;
    result.seconds = seconds();
    result.imported = command_.store.trust_imports;
  }
  /// Ends the search and writes its result. If that is not complete, it tells the user why.
  ExitCode conclude(const Output& output, bool complete, const auto& text_in) {
    finish();
    output.write(text_in);
    if (!complete) explain_stop();
    return complete ? ExitCode::done : ExitCode::unknown;
  }
  /// Ends the search, before its results are written.
  void finish();
  /// Tells the user what became of a run that leaves something unknown.
  void explain_stop() const;

 private:
  std::unique_ptr<database::Database> open_database();
  std::unique_ptr<database::Database> open_store();
  /// With --guide auto, gives the workers the store's guide, and says how to train it on.
  std::optional<jobs::TrainingOptions> begin_training();
  [[nodiscard]] jobs::Progress counted(jobs::Progress progress) const;
  void check_imports_along(const Line& line) const;
  void try_writing();

  const Game& game_;
  const SearchCommand& command_;
  jobs::Clock::time_point start_ = jobs::Clock::now();
  storage::Run run_;
  jobs::WorkerPool& pool_;
  /// When to start writing the store, in seconds since the start, and whether that has failed.
  /// A quick question leaves no files, and one that takes this many seconds is never lost.
  double next_attempt_ = 10;
  bool refused_ = false;
  std::optional<std::pair<std::size_t, std::size_t>> counts_;
  std::string stage_;
  std::unique_ptr<database::Database> database_;
  Reporter reporter_{game_, command_, pool_, *database_};
  std::optional<jobs::GuideKeeper> keeper_;
  analysis::Forecaster forecaster_{
      game_,
      {.engine = command_.search.setup.engine,
       .isa = command_.search.setup.isa,
       .stop = command_.stop,
       .remark = remark,
       .no_guide = "the run was too short to train a guide; give it more time, or --guide FILE"}};
  jobs::Session session_;
};

}  // namespace firstmove::cli
