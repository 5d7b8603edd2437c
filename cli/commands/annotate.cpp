#include <deque>

#include "cli/commands/commands.h"
#include "cli/frame/solving.h"
#include "cli/inputs/position_input.h"
#include "report/views/annotation_output.h"

namespace firstmove::cli {
namespace {

/// Annotates games in passes, each with more nodes for a game than the last, so that a hard game
/// does not take the time of all the others. They are written in order, each as soon as it is
/// final.
class Passes {
 public:
  Passes(const Game& game, const SearchCommand& command, Solving& solving, const Output& output,
         const std::vector<input::PositionRow>& items)
      : game_(game), command_(command), solving_(solving), output_(output) {
    for (const input::PositionRow& item : items) {
      if (!item.error) entries_.push_back({&item});
    }
    total_ = entries_.size();
  }

  /// Returns whether every game is wholly annotated.
  bool run(jobs::Session& session) {
    Work nodes = session.budgets().costly;
    for (; !entries_.empty() && !session.heed_stop(); nodes *= jobs::Budgets::kTurnGrowth) {
      for (std::size_t at = 0; at < entries_.size() && !session.heed_stop();) {
        if (!entries_[at].final) {
          session.allow(total_ - final_ > 1 ? nodes : kUnlimitedWork);
          annotate(entries_[at], session);
        }
        at = at + 1 - std::min(at + 1, write_final_games());
      }
    }
    write_the_rest(session);
    return complete_ == total_;
  }

 private:
  struct Entry {
    const input::PositionRow* item;
    std::optional<analysis::Annotation> annotation{};
    /// Whether more nodes would change nothing.
    bool final = false;
  };

  void annotate(Entry& entry, jobs::Session& session) {
    const Work nodes = session.progress().nodes;
    const double seconds = solving_.seconds();
    analysis::Annotation now =
        analysis::annotate(game_, session, entry.item->line, command_.answer.precision);
    if (const auto& record = entry.item->record)
      now.caption = {record->players, record->result, record->comments};
    now.imported = command_.store.trust_imports;
    now.nodes = session.progress().nodes - nodes + (entry.annotation ? entry.annotation->nodes : 0);
    now.seconds = solving_.seconds() - seconds + (entry.annotation ? entry.annotation->seconds : 0);
    entry.final = now.complete() || !session.allowance_spent();
    final_ += entry.final ? 1 : 0;
    complete_ += now.complete() ? 1 : 0;
    entry.annotation = std::move(now);
    if (total_ > 1) solving_.count(complete_, total_);
    solving_.show("", session.progress());
  }

  void write(const Entry& entry) {
    solving_.display().clear();
    output_.write([&](report::Style style) {
      return report::write_annotation(game_, entry.annotation.value_or(analysis::Annotation{}),
                                      style, entry.item->number, written_ == 0);
    });
    ++written_;
  }

  /// Returns how many there were at the front.
  std::size_t write_final_games() {
    std::size_t count = 0;
    for (; !entries_.empty() && entries_.front().final; ++count) {
      write(entries_.front());
      entries_.pop_front();
    }
    return count;
  }

  /// After a stop, the games that no pass has reached get a moment with the store alone.
  void write_the_rest(jobs::Session& session) {
    const auto end = jobs::Clock::now() + std::chrono::milliseconds(250);
    for (Entry& entry : entries_) {
      if (!entry.annotation && (written_ == 0 || jobs::Clock::now() < end))
        annotate(entry, session);
      if (entry.annotation) write(entry);
    }
    solving_.finish();
    if (written_ < total_) {
      remark(fmt::format("{} of {} games were not reached, and are left out",
                         report::grouped(total_ - written_), report::grouped(total_)));
    }
  }

  const Game& game_;
  const SearchCommand& command_;
  Solving& solving_;
  const Output& output_;
  /// Those that are not written yet.
  std::deque<Entry> entries_;
  std::size_t total_ = 0;
  std::size_t final_ = 0;
  std::size_t complete_ = 0;
  std::size_t written_ = 0;
};

struct Annotate final : SearchCommand {
  Annotate()
      : SearchCommand("annotate", "The mistakes and only-moves of a game", "text|json|csv|md|sgf") {
    position.add(options);
    position.takes = PositionOptions::Takes::many_games;
    options.find("MOVES")->help = "The game, a record, or a file of many";
    answer.add_exact(options);
    add_search();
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

    Solving solving(*game, *this, pool);
    const bool complete =
        solving.search_from({game->start(), ""}, false, [&](jobs::Session& session) {
          return Passes(*game, *this, solving, output, given.items).run(session);
        });
    if (!complete) solving.explain_stop();
    if (bad) return complete ? ExitCode::done_but_for_bad_rows : ExitCode::bad_input;
    return complete ? ExitCode::done : ExitCode::unknown;
  }
};

}  // namespace

std::unique_ptr<Command> annotate_command() { return std::make_unique<Annotate>(); }

}  // namespace firstmove::cli
