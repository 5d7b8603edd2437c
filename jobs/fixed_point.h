// Solves a layer together with its turned twin, since each one's moves lead to the other. Pass n
// finds the positions that end in n plies, and what no pass decides is drawn.
//
// The layers stay here. The workers get the rows that have news, and say which slots they decide.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "jobs/crew.h"
#include "solver/layered/layer.h"

namespace firstmove::jobs {

struct SolvedLayer {
  layered::Force force;
  /// By slot.
  std::string codes{};
  /// `first` is the side to move.
  retrograde::Counts counts{};
};

class FixedPoint {
 public:
  /// Gives the codes of a layer that a capture leads to.
  using Lower = std::function<std::string(const layered::Layer&)>;
  using Progress = std::function<void(Plies ply, std::size_t shards, std::size_t done)>;

  FixedPoint(const Material& material, Crew& crew, std::function<bool()> stop)
      : material_(material), crew_(crew), stop_(std::move(stop)) {}

  /// The one or two layers. Nothing, if it was stopped. Throws what a worker does.
  std::vector<SolvedLayer> solve(layered::Force force, const Lower& lower,
                                 const Progress& progress);

 private:
  class Twin;
  struct Batch;

  bool run_pass(Plies ply, const std::vector<Batch>& batches, const Progress& progress);

  const Material& material_;
  Crew& crew_;
  std::function<bool()> stop_;
  std::uint64_t stage_ = 0;
};

}  // namespace firstmove::jobs
