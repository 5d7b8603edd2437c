// The rows of a batch whose positions are in a stream, on their way to the output.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "cli/batch/batch_output.h"
#include "cli/frame/solving.h"
#include "jobs/proof/stream.h"

namespace firstmove::cli {

struct OpenRow {
  const Game* game;
  input::PositionRow row;
  /// Set once later rows have gone past it.
  std::optional<BatchOutput::Place> place{};
  /// What this run has spent on it so far.
  Work nodes = 0;
  double seconds = 0;
};

/// With --all-moves a row's children go into the stream, and the row's own result follows from
/// theirs.
class Pipeline {
 public:
  /// `put_off` takes the rows that are left for later, each with its place in the output.
  Pipeline(const Game& game, const SearchCommand& command, Solving& solving, jobs::Session& session,
           BatchOutput& output, std::function<void(OpenRow)> put_off);

  [[nodiscard]] bool empty() const { return in_order_.empty() && hard_.empty(); }
  [[nodiscard]] bool full() const;
  /// Whether some row still awaits its quick try.
  [[nodiscard]] bool trying() const { return stream_.trying(); }

  /// A row of another game is put off.
  void push(OpenRow open);
  /// Searches for a moment, and hands the answers to the output.
  void work();
  /// Writes the answers that are stored. With `all`, it first waits until all are.
  void publish(bool all);
  /// Ends every search. From now on, a row that is not solved is put off.
  void give_way();
  void close() { stream_.close(); }

 private:
  struct Pending {
    OpenRow open;
    std::size_t positions = 0;
  };

  /// A row some of whose positions are set aside.
  struct HardRow {
    OpenRow open;
    std::vector<Fact> facts;
    std::size_t missing = 0;
  };

  [[nodiscard]] bool has_tried_row() const;
  void take_oldest();
  void set_aside(Pending pending);
  void reserve_place(OpenRow& open);
  void conclude(OpenRow& open, const std::vector<Fact>& facts);

  const Game& game_;
  const SearchCommand& command_;
  Solving& solving_;
  const jobs::Session& session_;
  BatchOutput& output_;
  std::function<void(OpenRow)> put_off_;
  jobs::Stream stream_;
  bool giving_way_ = false;
  std::deque<Pending> in_order_;
  /// For each position that is set aside: its row, and its index there.
  std::unordered_map<jobs::Stream::Ticket, std::pair<std::shared_ptr<HardRow>, std::size_t>> hard_;
  /// Reused for every row, to save allocations.
  std::vector<Fact> facts_;
  jobs::Clock::time_point next_commit_;
};

}  // namespace firstmove::cli
