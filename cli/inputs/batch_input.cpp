#include "cli/inputs/batch_input.h"

#include <fmt/core.h>

#include <utility>

#include "cli/frame/output.h"
#include "solver/core/error.h"

namespace firstmove::cli {
namespace {

constexpr std::chrono::seconds kPatience{1};

input::Scores scores_of(std::string_view kind) {
  if (kind.empty()) return input::Scores::detect;
  return kind == "pons" ? input::Scores::present : input::Scores::absent;
}

void for_each_row(const Game& game, const std::string& path, Notation notation,
                  input::Scores scores, input::Sizes sizes, io::CommandFiles* files,
                  const std::function<void(input::PositionRow)>& visit) {
  input::LineReader lines = input::open_batch(path, files);
  input::PositionReader reader(game, lines, notation, scores, sizes);
  bool any = false;
  while (!reader.ended()) {
    if (auto row = reader.next(kPatience)) {
      any = true;
      visit(*std::move(row));
    } else if (!reader.ended() && files != nullptr && files->stop.requested()) {
      throw InputError(fmt::format("stopped before the end of '{}'", path));
    }
  }
  if (!any) throw InputError(fmt::format("'{}' has no lines of moves", path));
  if (const auto warning = reader.warning()) remark(*warning);
}

}  // namespace

BatchInput::BatchInput(const Game& game, const PositionOptions& options, io::CommandFiles* files)
    : game_(game),
      path_(options.batch.value_or("-")),
      notation_(options.notation),
      scores_(scores_of(options.input)),
      shard_(options.shard),
      lines_(input::open_batch(path_, files)),
      reader_(game, lines_, notation_, scores_, input::Sizes::any),
      rereadable_(lines_.rereadable()) {}

std::optional<input::PositionRow> BatchInput::next(std::chrono::milliseconds patience) {
  // The other shards' rows are read too, since a row may show how to read those after it.
  while (auto row = reader_.next(patience)) {
    if (items_ == 0) first_cells_ = row->others;
    if (items_++ % shard_.count == shard_.index) return row;
  }
  if (reader_.ended() && !std::exchange(ended_, true)) {
    if (items_ == 0) {
      remark(fmt::format("there are no positions in {}",
                         path_ == "-" ? "standard input" : "'" + path_ + "'"));
    }
    if (const auto warning = reader_.warning()) remark(*warning);
  }
  return std::nullopt;
}

std::optional<std::size_t> BatchInput::total() {
  if (!rereadable_) return std::nullopt;
  if (!ended_ && !counter_) counter_.emplace(game_, path_, notation_, scores_);
  const std::optional<std::size_t> all = ended_ || !counter_ ? items_ : counter_->total();
  if (!all) return std::nullopt;
  return (*all + shard_.count - 1 - shard_.index) / shard_.count;
}

std::vector<input::PositionRow> read_lines(const Game& game, const std::string& path,
                                           Notation notation, io::CommandFiles* files,
                                           input::Sizes sizes) {
  std::vector<input::PositionRow> items;
  for_each_row(game, path, notation, input::Scores::detect, sizes, files,
               [&](input::PositionRow row) { items.push_back(std::move(row)); });
  return items;
}

void for_each_good_row(const Game& game, const std::string& path, Notation notation,
                       io::CommandFiles* files,
                       const std::function<void(input::PositionRow)>& visit,
                       std::string_view input) {
  for_each_row(game, path, notation, scores_of(input), input::Sizes::same, files,
               [&](input::PositionRow row) {
                 if (row.error)
                   throw InputError(fmt::format("'{}', line {}: {}", path, row.number, *row.error));
                 visit(std::move(row));
               });
}

void for_each_line(const Game& game, const std::string& path, Notation notation,
                   io::CommandFiles* files, const std::function<void(Line)>& visit,
                   std::string_view input) {
  for_each_good_row(
      game, path, notation, files, [&](input::PositionRow row) { visit(std::move(row.line)); },
      input);
}

}  // namespace firstmove::cli
