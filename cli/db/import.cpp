#include <map>

#include "analysis/steps.h"
#include "cli/commands/commands.h"
#include "database/database.h"
#include "database/lookup.h"
#include "database/stored_game.h"
#include "input/tabular/import_reader.h"
#include "report/views/fact_rows.h"

namespace firstmove::cli {
namespace {

constexpr std::uint64_t kRowsPerCommit = 10'000;
constexpr std::uint64_t kMostComplaints = 20;

/// The store is opened only once there is a good row. Each game gets one run.
class Importer {
 public:
  /// `game` is for the rows that name none, and may be empty.
  Importer(const Command& command, const std::string& game, Notation notation)
      : command_(command), game_(game), notation_(notation) {
    if (!game.empty()) given_ = make_game(game)->name();
  }

  /// Throws InputError.
  report::Claim read(const input::Fields& row) {
    const auto named = row.find("game");
    const std::string& name = named == row.end() ? game_ : named->second;
    if (name.empty()) throw InputError("the row names no game, so give --game");
    auto known = by_spelling_.find(name);
    if (known == by_spelling_.end()) {
      std::unique_ptr<Game> game = !given_.empty() && name == given_
                                       ? make_game(game_)
                                       : database::stored_game(command_.store.folder(), name);
      Target& target = by_name_[game->name()];
      if (!target.game) target.game = std::move(game);
      known = by_spelling_.emplace(name, &target).first;
    }
    current_ = known->second;
    return report::claim_in(*current_->game, row, notation_);
  }

  /// Opens the store for the game of the last row.
  void open() {
    if (current_->database) return;
    if (!store_)
      store_ =
          std::make_shared<storage::KeyValueStore>(command_.store.folder(), storage::Access::write);
    storage::Run run = command_.start_run(*current_->game);
    run.kind = storage::Run::Kind::import;
    current_->database = std::make_unique<database::Database>(
        *current_->game, store_, std::move(run), database::Imports::trusted);
  }

  /// Returns whether it is news. Throws Contradiction.
  bool take(const report::Claim& claim) {
    const auto& [line, fact] = claim;
    const Game& game = *current_->game;
    database::Database& database = *current_->database;
    const Fact known = database::look_up(game, database, fact.position);
    database::check_claim(game, database, line, analysis::position_before(game, line), fact);
    const bool news = intersect(known.bounds, fact.bounds) != known.bounds;
    if (fact.bounds != game.limits(fact.position)) database.keep(folded(game, fact));
    if (++rows_ % kRowsPerCommit == 0) store_->commit();
    return news;
  }

  void close() {
    if (store_) store_->commit();
  }

 private:
  struct Target {
    std::unique_ptr<Game> game;
    std::unique_ptr<database::Database> database;
  };

  const Command& command_;
  std::string game_;
  Notation notation_;
  /// The usual spelling of `game_`.
  std::string given_;
  std::shared_ptr<storage::KeyValueStore> store_;
  std::map<std::string, Target> by_name_;
  std::map<std::string, Target*> by_spelling_;
  Target* current_ = nullptr;
  std::uint64_t rows_ = 0;
};

struct Import final : Command {
  std::string path;
  std::string game;
  Notation notation;

  Import() : Command("db import", "Take in facts, marked as not proven here") {
    options.text("FILE", "", "CSV, tab-separated or JSON Lines; - is standard input", path)
        .required = true;
    options.text("--game", "GAME", "For rows that name none", game);
    add_zero_based(options, notation);
    store.add(options);
  }

  ExitCode run(jobs::WorkerPool& /*pool*/) override {
    game = definition_of(game);
    const Output output = open_output();
    input::LineReader lines(path, files.get(), input::ImportReader::kLongestRow);
    input::ImportReader rows(lines);
    Importer importer(*this, game, notation);
    std::uint64_t imported = 0;
    std::uint64_t known = 0;
    std::uint64_t refused = 0;
    std::uint64_t bad = 0;
    // Runs a step, and counts what it throws against the row.
    const auto passes = [&](std::size_t line, const auto& step) {
      const bool shown = refused + bad < kMostComplaints;
      try {
        step();
        return true;
      } catch (const Contradiction& error) {
        ++refused;
        if (shown) remark(fmt::format("line {} is refused: {}", line, error.what()));
      } catch (const InputError& error) {
        ++bad;
        if (shown) remark(fmt::format("line {} is bad: {}", line, error.what()));
      }
      return false;
    };

    while (!lines.ended()) {
      const auto row = rows.next(std::chrono::seconds(1));
      report::Claim claim;
      const auto read = [&] {
        if (!row->fault.empty()) throw InputError(row->fault);
        claim = importer.read(row->fields);
      };
      if (!row || !passes(row->line, read)) continue;
      importer.open();
      passes(row->line, [&] { ++(importer.take(claim) ? imported : known); });
    }
    if (const auto warning = rows.warning()) remark(*warning);
    importer.close();

    const report::Sheet sheet{{"imported", "known", "refused", "bad"},
                              {{imported, known, refused, bad}}};
    output.write(write_record(sheet, output.style().format));
    if (refused > 0) return ExitCode::check_failed;
    return bad > 0 ? ExitCode::bad_input : ExitCode::done;
  }
};

}  // namespace

std::unique_ptr<Command> db_import_command() { return std::make_unique<Import>(); }

}  // namespace firstmove::cli
