// Spreads the parts of a certificate over the workers' threads. What one part assumes, later ones
// claim, until nothing is left.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>

#include "jobs/crew.h"
#include "solver/certifier.h"
#include "storage/fact_store.h"

namespace firstmove::jobs {

/// The bytes of steps at which a part leaves the rest to others. With more, a part could have more
/// positions or lemmas than a checker allows.
inline constexpr std::size_t kLargestPart = kMebibyte;

struct Certified {
  /// Those that are done, and those of them that earlier runs did.
  std::size_t parts = 0;
  std::size_t resumed = 0;
  /// The positions that parts must claim so far, and those that they have.
  std::size_t claims = 0;
  std::size_t claimed = 0;
  Work nodes = 0;
  /// Of the certificate. Zero until it is whole.
  std::size_t bytes = 0;
};

struct CertificatePlan {
  std::filesystem::path file;
  /// Each must be true.
  std::span<const Statement> statements;
  std::size_t room = kLargestPart;
  /// It is called many times a second. Once it returns false, the parts under way are dropped.
  std::function<bool(const Certified&)> go_on;
};

/// The game must have a certifier, and the crew be set up for it. Throws what a worker does.
Certified certify(const Game& game, const storage::FactSource& source, Crew& crew,
                  const CertificatePlan& plan);

}  // namespace firstmove::jobs
