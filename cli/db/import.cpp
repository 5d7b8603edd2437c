#include <fmt/core.h>

#include <memory>
#include <string>

#include "analysis/steps.h"
#include "cli/commands/commands.h"
#include "cli/frame/build_id.h"
#include "cli/frame/output.h"
#include "database/lookup.h"
#include "database/stored_game.h"
#include "database/with_tables.h"
#include "input/tabular/import_reader.h"
#include "report/formats/sheet.h"
#include "report/views/fact_rows.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "storage/facts/disk_store.h"

namespace firstmove::cli {
namespace {

constexpr std::uint64_t kRowsPerCommit = 10'000;
constexpr std::uint64_t kMostComplaints = 20;

/// The store is opened for one game at a time, and only once there is a good row for it.
class Importer {
 public:
  explicit Importer(const Options& options) : options_(options) {
    if (!options.setup.game.empty()) given_ = make_game(options.setup.game)->name();
  }

  /// Throws InputError.
  report::Claim read(const input::Fields& row) {
    const auto named = row.find("game");
    const std::string& name = named == row.end() ? options_.setup.game : named->second;
    if (name.empty()) throw InputError("the row names no game, so give --game");
    if (name != name_) {
      const bool given = !given_.empty() && name == given_;
      std::unique_ptr<Game> game =
          given ? make_game(options_.setup.game) : database::stored_game(options_.store(), name);
      if (!game_ || game->name() != game_->name()) {
        close();
        game_ = std::move(game);
      }
      name_ = name;
    }
    return report::claim_in(*game_, row, options_.notation);
  }

  void open() {
    if (store_) return;
    store_ = std::make_unique<storage::DiskStore>(
        options_.store(), game_->name(),
        database::start_run(*game_, build_id(), options_.command_line), storage::Imports::trusted);
    known_ = std::make_unique<database::StoreWithTables>(*game_, *store_);
  }

  /// Returns whether it is news. Throws Contradiction.
  bool take(const report::Claim& claim) {
    const auto& [line, fact] = claim;
    const Fact known = database::look_up(*game_, *known_, fact.position);
    database::check_claim(*game_, *known_, line, analysis::position_before(*game_, line), fact);
    const bool news = intersect(known.bounds, fact.bounds) != known.bounds;
    if (fact.bounds != game_->limits(fact.position)) known_->keep(folded(*game_, fact));
    if (++rows_ % kRowsPerCommit == 0) store_->commit();
    return news;
  }

  void close() {
    if (store_) store_->commit();
    known_.reset();
    store_.reset();
  }

 private:
  const Options& options_;
  /// That of --game.
  std::string given_;
  /// As the last row spelt it.
  std::string name_;
  std::unique_ptr<Game> game_;
  std::unique_ptr<storage::DiskStore> store_;
  std::unique_ptr<database::StoreWithTables> known_;
  std::uint64_t rows_ = 0;
};

struct Counts {
  std::uint64_t imported = 0;
  std::uint64_t known = 0;
  std::uint64_t refused = 0;
  std::uint64_t bad = 0;
};

}  // namespace

ExitCode db_import(const Options& options) {
  const std::string path = options.batch.value_or("-");
  Output output(options);
  input::LineReader lines(path, options.files.get(), input::ImportReader::kLongestRow);
  input::ImportReader rows(lines);
  Importer importer(options);
  Counts counts;
  // Runs a step, and counts what it throws against the row.
  const auto passes = [&](std::size_t line, const auto& step) {
    const bool shown = counts.refused + counts.bad < kMostComplaints;
    try {
      step();
      return true;
    } catch (const Contradiction& error) {
      ++counts.refused;
      if (shown) remark(fmt::format("line {} is refused: {}", line, error.what()));
    } catch (const InputError& error) {
      ++counts.bad;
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
    passes(row->line, [&] { ++(importer.take(claim) ? counts.imported : counts.known); });
  }
  if (const auto warning = rows.warning()) remark(*warning);
  importer.close();

  const report::Sheet sheet{{"imported", "known", "refused", "bad"},
                            {{counts.imported, counts.known, counts.refused, counts.bad}}};
  output.write(write_record(sheet, output.style().format));
  if (counts.refused > 0) return ExitCode::check_failed;
  return counts.bad > 0 ? ExitCode::bad_input : ExitCode::done;
}

}  // namespace firstmove::cli
