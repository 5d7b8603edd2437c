#include <algorithm>
#include <utility>
#include <vector>

#include "cli/commands/commands.h"
#include "cli/frame/solving.h"
#include "cli/inputs/position_input.h"
#include "report/views/annotation_output.h"

namespace firstmove::cli {
namespace {

struct Entry {
  const input::PositionRow* item;
  const Game* game;
  /// A game that a stop leaves unreached has none.
  std::optional<analysis::Annotation> annotation{};
  /// Whether it will change no more.
  bool final = false;
};

/// The games of a file, which are written in order, each as soon as it is final.
class Entries {
 public:
  Entries(const Game& usual, const std::vector<input::PositionRow>& items, const Output& output)
      : output_(output) {
    for (const input::PositionRow& item : items) {
      if (!item.error) all_.push_back({&item, item.game ? item.game.get() : &usual});
    }
  }

  /// The entries of each size of board.
  [[nodiscard]] std::vector<std::vector<Entry*>> by_game() {
    std::vector<std::vector<Entry*>> groups;
    for (Entry& entry : all_) {
      auto group = std::ranges::find(groups, entry.game,
                                     [](const auto& each) { return each.front()->game; });
      (group != groups.end() ? *group : groups.emplace_back()).push_back(&entry);
    }
    return groups;
  }

  void write_final_games() {
    for (; next_ < all_.size() && all_[next_].final; ++next_) {
      const Entry& entry = all_[next_];
      const std::optional<analysis::Annotation> annotation =
          std::exchange(all_[next_].annotation, {});
      if (!annotation) continue;
      const input::OtherCells& first = all_.front().item->others;
      const report::GameSource source{entry.item->number, entry.item->others,
                                      first.names ? *first.names : input::Cells{}};
      output_.write([&](report::Style style) {
        return report::write_annotation(*entry.game, *annotation, style, source, written_ == 0);
      });
      ++written_;
    }
  }

  [[nodiscard]] std::size_t total() const { return all_.size(); }
  [[nodiscard]] std::size_t written() const { return written_; }

  /// The games that are wholly annotated.
  std::size_t complete = 0;

 private:
  const Output& output_;
  std::vector<Entry> all_;
  std::size_t next_ = 0;
  std::size_t written_ = 0;
};

/// Annotates games of one size in passes, each with more nodes for a game than the last. So a hard
/// game does not take the time of all the others, nor a hard move that of the moves before it.
class Passes {
 public:
  Passes(const SearchCommand& command, Solving& solving, jobs::Session& session, Entries& entries)
      : command_(command), solving_(solving), session_(session), entries_(entries) {}

  void run(std::vector<Entry*> open) {
    Work nodes =
        open.size() > 1 ? session_.budgets().costly : open.front()->game->work_per_second();
    for (; !open.empty() && !session_.heed_stop(); nodes *= jobs::Budgets::kTurnGrowth) {
      for (Entry* entry : open) {
        if (!session_.heed_stop() && annotate(*entry, nodes)) conclude(*entry);
      }
      std::erase_if(open, [](const Entry* entry) { return entry->final; });
    }
    // After a stop, the games that no pass has reached get a moment with the store alone.
    const auto end = jobs::Clock::now() + std::chrono::milliseconds(250);
    for (Entry* entry : open) {
      if (!entry->annotation && (entries_.written() == 0 || jobs::Clock::now() < end))
        annotate(*entry, 0);
      conclude(*entry);
    }
  }

 private:
  /// Returns whether more nodes would change nothing.
  bool annotate(Entry& entry, Work allowance) {
    const Work nodes = session_.progress().nodes;
    const double seconds = solving_.seconds();
    session_.allow(allowance);
    analysis::trace_results(*entry.game, session_, entry.item->line);
    session_.allow(allowance);
    analysis::Annotation now =
        analysis::annotate(*entry.game, session_, entry.item->line, command_.answer.precision);
    if (const auto& record = entry.item->record)
      now.caption = {record->players, record->result, record->comments};
    now.imported = command_.store.trust_imports;
    now.forecasts = command_.guide.forecast;
    now.nodes =
        session_.progress().nodes - nodes + (entry.annotation ? entry.annotation->nodes : 0);
    now.seconds = solving_.seconds() - seconds + (entry.annotation ? entry.annotation->seconds : 0);
    const bool complete = now.complete();
    entries_.complete += complete ? 1 : 0;
    entry.annotation = std::move(now);
    if (entries_.total() > 1) solving_.count(entries_.complete, entries_.total());
    solving_.show("", session_.progress());
    return complete || !session_.allowance_spent();
  }

  void conclude(Entry& entry) {
    entry.final = true;
    if (entry.annotation) {
      std::vector<analysis::Verdict*> verdicts;
      for (analysis::Verdict& verdict : std::span(entry.annotation->positions).subspan(1))
        verdicts.push_back(&verdict);
      solving_.add_forecasts(verdicts);
    }
    solving_.display().clear();
    entries_.write_final_games();
  }

  const SearchCommand& command_;
  Solving& solving_;
  jobs::Session& session_;
  Entries& entries_;
};

struct Annotate final : SearchCommand {
  Annotate()
      : SearchCommand("annotate", "The mistakes and only-moves of a game", "text|json|csv|md|sgf") {
    position.add(options);
    position.takes = PositionOptions::Takes::many_games;
    options.find("MOVES")->help = "The game, a record, or a file of many";
    answer.add_exact(options);
    add_search();
    guide.add_forecast(options);
  }

  /// Each size of board gets its share of the time that is left, by the number of its games.
  void annotate_all(Entries& entries, jobs::WorkerPool& pool) {
    const StopToken whole = stop;
    const auto start = jobs::Clock::now();
    std::size_t left = entries.total();
    for (const std::vector<Entry*>& group : entries.by_game()) {
      stop = whole;
      if (search.time_limit && group.size() < left) {
        stop_after((*search.time_limit - jobs::seconds_since(start)) *
                   static_cast<double>(group.size()) / static_cast<double>(left));
      }
      left -= group.size();
      const Game& game = *group.front()->game;
      turn_to(game);
      Solving solving(game, *this, pool);
      solving.search_from({game.start(), ""}, false, [&](jobs::Session& session) {
        Passes(*this, solving, session, entries).run(group);
        return true;
      });
      solving.finish();
      if (left > 0) continue;
      if (entries.written() < entries.total()) {
        remark(fmt::format("{} of {} games were not reached, and are left out",
                           report::grouped(entries.total() - entries.written()),
                           report::grouped(entries.total())));
      }
      if (entries.complete < entries.total()) solving.explain_stop();
    }
  }

  ExitCode work(jobs::WorkerPool& pool) override {
    const Output output = open_output();
    const GivenGames given = games_given(position, files.get());
    if (position.moves.empty() && !position.board && given.game == position.game) {
      throw InputError("annotate needs the moves of a game, or a file of games");
    }
    position.game = given.game;
    const auto game = make_game(given.game);
    bool bad = false;
    for (const input::PositionRow& item : given.items) {
      if (!item.error) continue;
      if (item.number == 0) throw InputError(*item.error);
      remark(fmt::format("line {} is bad: {}", item.number, *item.error));
      bad = true;
    }

    Entries entries(*game, given.items, output);
    annotate_all(entries, pool);
    const bool complete = entries.complete == entries.total();
    if (bad) return complete ? ExitCode::done_but_for_bad_rows : ExitCode::bad_input;
    return complete ? ExitCode::done : ExitCode::unknown;
  }
};

}  // namespace

std::unique_ptr<Command> annotate_command() { return std::make_unique<Annotate>(); }

}  // namespace firstmove::cli
