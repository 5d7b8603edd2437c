#include "database/tables.h"

#include "database/layered_reader.h"
#include "database/table_reader.h"

namespace firstmove::database {

Tables::Tables(const Game& game, const std::vector<storage::TableEntry>& entries) : game_(game) {
  for (const Precision precision : {Precision::exact, Precision::value}) {
    for (const storage::TableEntry& table : entries) {
      if (!table.whole || table.precision != precision) continue;
      if (game.material() != nullptr) {
        layered_.push_back(std::make_unique<LayeredReader>(game, table));
      } else {
        readers_.push_back(std::make_unique<TableReader>(game, table));
      }
    }
  }
}

Tables::~Tables() = default;

std::optional<Fact> Tables::find(const Position& position) {
  // A store may have thousands of endings, and each keeps a file open for every layer.
  constexpr std::size_t kMostAwake = 4;
  if (empty() || game_.finished(position)) return std::nullopt;
  for (const auto& reader : layered_) {
    if (std::optional<Fact> fact = reader->fact(position)) return fact;
  }
  const Diagram board = game_.diagram(position).value_or(Diagram{});
  for (const auto& reader : readers_) {
    std::optional<Fact> fact = reader->fact(position, board);
    if (!fact) continue;
    std::erase(awake_, reader.get());
    awake_.push_back(reader.get());
    if (awake_.size() > kMostAwake) {
      awake_.front()->rest();
      awake_.pop_front();
    }
    return fact;
  }
  return std::nullopt;
}

}  // namespace firstmove::database
