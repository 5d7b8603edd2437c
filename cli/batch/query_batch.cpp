#include "cli/batch/query_batch.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "analysis/steps.h"
#include "cli/batch/batch_output.h"
#include "cli/inputs/batch_input.h"
#include "cli/inputs/book_input.h"
#include "jobs/cluster/clock.h"
#include "jobs/cluster/resource_limits.h"

namespace firstmove::cli {
namespace {

using database::Database;
using std::chrono::milliseconds;

bool has_any_import(const Database& database) {
  const storage::DiskStore* const disk = database.snapshot().disk();
  return disk != nullptr &&
         disk->key_values().last_key(storage::prefix_of(storage::Record::imported)).has_value();
}

/// Reads a group of rows, looks them up side by side, and writes their answers.
class BatchLookUp {
 public:
  BatchLookUp(const Game& game, const Command& command, const PositionOptions& position,
              const BatchQuery& query)
      : query_(query),
        store_(command.store.folder()),
        books_(open_books(command, game.name())),
        threads_(query.threads > 0 ? query.threads : jobs::measure_resources().cores),
        output_(command.open_output()),
        input_(game, position, command.files.get()),
        answers_(output_, {.game = game.name(),
                           .results = query.look_up.results,
                           .imports = has_any_import(*source_of(game).database),
                           .forecasts = query.forecasts}) {
    mention_missing_store(*source_of(game).database, command);
  }

  ExitCode run() {
    while (!input_.ended()) {
      read_group();
      if (group_.empty()) continue;
      renew_view();
      answer_group();
      answers_.flush_if_large();
      group_.clear();
    }
    return answers_.finish(input_.first_cells());
  }

 private:
  struct Source {
    Guesser guess;
    std::unique_ptr<Database> database;
  };

  struct Entry {
    input::PositionRow row;
    const Game* game;
    Source* source;
    analysis::Verdict verdict{};
  };

  Source& source_of(const Game& game) {
    Source& source = sources_[&game];
    if (!source.database) source = {query_.guesser_for(game), open_to_query(game, store_, books_)};
    return source;
  }

  void read_group() {
    constexpr milliseconds kPatience{1000};
    // The verdict on a wide position may take megabytes.
    for (std::size_t wide = 0; group_.size() < group_size_ && wide < threads_;) {
      auto row = input_.next(starved_ && group_.empty() ? kPatience : milliseconds{});
      if (!row) {
        if (group_.empty()) answers_.flush();
        starved_ = group_.empty();
        view_ends_ = {};
        return;
      }
      starved_ = false;
      const Game& game = input_.game_of(*row);
      wide += !row->error && game.wide(row->line.position) ? 1 : 0;
      group_.push_back({*std::move(row), &game, &source_of(game)});
    }
  }

  /// A line must find all that was stored before it was typed. Lines that were waiting already
  /// share one view for a while, as opening the store beside a busy writer can take a good part of
  /// a second.
  void renew_view() {
    constexpr std::chrono::seconds kLongestView{2};
    const bool due = jobs::Clock::now() >= view_ends_;
    for (auto& [game, source] : sources_) {
      if (due && source.database->snapshot().outdated())
        source.database = open_to_query(*game, store_, books_);
      source.database->expect_more_look_ups();
    }
    if (due) view_ends_ = jobs::Clock::now() + kLongestView;
  }

  /// This thread writes the answers that are ready, and helps to look up while none is.
  void answer_group() {
    constexpr std::size_t kLargestGroup = 4096;
    constexpr double kSecondsForGroup = 0.02;
    const auto start = jobs::Clock::now();
    std::atomic<std::size_t> next = 0;
    std::vector<std::atomic<bool>> ready(group_.size());
    const auto look_up_next = [&] {
      const std::size_t at = next++;
      if (at >= group_.size()) return false;
      auto& [row, game, source, verdict] = group_[at];
      if (!row.error) verdict = look_up_line(*game, *source->database, row.line, query_.look_up);
      ready[at].store(true, std::memory_order_release);
      return true;
    };
    const bool imports = std::ranges::any_of(
        sources_, [](const auto& entry) { return entry.second.database->has_imports(); });
    std::vector<std::future<void>> helpers(imports ? 0 : std::min(threads_, group_.size()) - 1);
    for (std::future<void>& helper : helpers) {
      helper = std::async(std::launch::async, [&] {
        while (look_up_next()) {
        }
      });
    }
    for (std::size_t at = 0; at < group_.size(); ++at) {
      while (!ready[at].load(std::memory_order_acquire)) {
        if (look_up_next()) continue;
        for (std::future<void>& helper : std::exchange(helpers, {})) helper.get();
      }
      write(group_[at]);
    }
    const bool quick = jobs::seconds_since(start) < kSecondsForGroup;
    group_size_ = std::clamp(quick ? 2 * group_size_ : group_size_ / 2, threads_,
                             std::max(threads_, kLargestGroup));
  }

  void write(Entry& entry) {
    auto& [row, game, source, verdict] = entry;
    if (row.error) {
      answers_.put_error(*game, row);
      return;
    }
    source->guess(verdict, *source->database);
    const bool known = query_.is_known(verdict);
    const Work lead = known ? 0 : source->database->lead(game->fold(row.line.position).position);
    verdict.work += lead;
    answers_.put_verdict(*game, row, verdict, report::status_of(*game, verdict, known, lead > 0));
  }

  const BatchQuery& query_;
  std::filesystem::path store_;
  storage::Books books_;
  std::size_t threads_;
  const Output output_;
  BatchInput input_;
  std::map<const Game*, Source> sources_;
  BatchOutput answers_;
  std::vector<Entry> group_;
  std::size_t group_size_ = threads_;
  /// Whether no row was waiting, and all answers are written.
  bool starved_ = false;
  jobs::Clock::time_point view_ends_;
};

}  // namespace

std::unique_ptr<Database> open_to_query(const Game& game, const std::filesystem::path& store,
                                        const storage::Books& books) {
  auto database = std::make_unique<Database>(
      game, std::make_shared<database::Snapshot>(game, store), nullptr, database::Imports::shown);
  database->use_books(books);
  return database;
}

void mention_missing_store(const Database& database, const Command& command) {
  if (database.snapshot().disk() == nullptr && (command.store.db || !database.has_books()))
    remark(fmt::format("there is no store at '{}'", command.store.folder().string()));
}

analysis::Verdict look_up_line(const Game& game, Database& database, const Line& line,
                               analysis::LookUp look_up) {
  const auto start = jobs::Clock::now();
  const std::uint64_t left_out = database.snapshot().imports_left_out();
  analysis::Known known = database.guard([&] {
    if (database.has_imports()) database.check_imports_along(analysis::steps_of(game, line));
    return analysis::known_verdict(game, database, line, look_up);
  });
  if (known.imports_disagree || database.snapshot().imports_left_out() != left_out) {
    remark(
        fmt::format("imported facts about '{}' contradict others, and are left out", line.moves));
  }
  known.verdict.seconds = jobs::seconds_since(start);
  return std::move(known.verdict);
}

ExitCode query_batch(const Game& game, const Command& command, const PositionOptions& position,
                     const BatchQuery& query) {
  return BatchLookUp(game, command, position, query).run();
}

}  // namespace firstmove::cli
