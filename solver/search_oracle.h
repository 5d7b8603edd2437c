// Answers by plain searches in the calling thread, with no coordinator and no store.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "solver/oracle.h"

namespace firstmove {

class SearchOracle final : public Oracle {
 public:
  /// What the caller knows of a folded position already, as from a book.
  using Known = std::function<std::optional<Fact>(const Position&)>;

  /// The searchers must be of one solver. All but the first only help with long searches, each on
  /// a thread of its own. Once `stop` is requested, answers fall short.
  SearchOracle(const Game& game, std::span<const std::unique_ptr<Searcher>> searchers,
               Known known = {}, StopToken stop = {})
      : game_(game), searchers_(searchers), known_(std::move(known)), stop_(stop) {}

  std::vector<Answer> answer(std::span<const Position> positions, Precision precision) override;
  std::vector<Answer> decide(std::span<const Question> questions) override;
  Fact glance(const Line& line) override { return look_up(line.position); }

  /// `answer` for one position. The fact's work is that of this search.
  Fact solve(const Position& position, Precision precision);
  /// The bounds of a move, for the side that makes it. What is known of the position bounds each of
  /// its moves, and may settle the best, which is often the costliest.
  Interval solve_move(const Position& position, Move move, Precision precision);
  /// What the rules and `known` say, with no search.
  [[nodiscard]] Fact look_up(const Position& position) const;

 private:
  /// Returns whether the rules, `known` or a moment's search settle it.
  bool settle_at_once(Fact& fact, Precision precision);
  void search(Fact& fact, Precision precision);
  /// The nodes of a search that needs no help.
  [[nodiscard]] Work short_search() const;
  /// Puts the known facts below a position into the table.
  void teach(const Position& position);

  const Game& game_;
  std::span<const std::unique_ptr<Searcher>> searchers_;
  Known known_;
  StopToken stop_;
  bool last_was_known_ = false;
};

}  // namespace firstmove
