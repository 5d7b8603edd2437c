// Spreads the parts of a certificate over the workers' threads. What one part assumes, later ones
// claim, until nothing is left.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>

#include "jobs/cluster/worker_pool.h"
#include "solver/certificate/certifier.h"
#include "storage/facts/fact_store.h"

namespace firstmove::jobs {

/// The bytes of steps at which a part leaves the rest to others. With more, a part could have more
/// positions or lemmas than a checker allows.
inline constexpr std::size_t kLargestPart = kMebibyte;

struct Certified {
  /// The finished parts, and how many of them come from earlier runs.
  std::size_t parts = 0;
  std::size_t resumed = 0;
  /// The positions that parts must claim so far, and how many they have claimed.
  std::size_t claims = 0;
  std::size_t claimed = 0;
  Work nodes = 0;
  /// The certificate's size. Zero until it is whole.
  std::size_t bytes = 0;
  /// Whether the run has done what it was asked, which may be only the top or a share.
  bool done = false;
};

struct CertificateOptions {
  std::filesystem::path file;
  /// Each must be true.
  std::span<const Statement> statements;
  std::size_t room = kLargestPart;
  /// As in PartRequest.
  int breadth = 0;
  /// If not zero, the run writes only the top of the proof, which leaves enough claims open for so
  /// many shares. With `share`, from 1, it proves that share of them instead, in a file of its own.
  int shares = 0;
  int share = 0;
  /// On a stop, the parts under way are dropped.
  StopToken stop{};
  /// Called many times a second.
  std::function<void(const Certified&)> on_progress;
};

/// A run for the whole joins the files of any shares, and proves what they lack.
///
/// The game must have a certifier, and the worker pool be set up for it. Throws what a worker
/// throws.
Certified certify(const Game& game, const storage::FactSource& source, WorkerPool& pool,
                  const CertificateOptions& options);

}  // namespace firstmove::jobs
