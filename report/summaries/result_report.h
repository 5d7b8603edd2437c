// The page that `report` writes, to put beside a paper.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/table.h"
#include "report/formats/format.h"

namespace firstmove::report {

/// The runs of one command with one build on the same machines.
struct Effort {
  std::string command;
  std::string build;
  /// "2 threads on node1 (AMD EPYC 9655)".
  std::string hardware;
  /// Of the first run, in UTC.
  std::string started;
  std::uint64_t runs = 0;
  Work nodes = 0;
  double core_hours = 0;
  /// The results that the other engine has solved again.
  std::uint64_t rechecked = 0;
};

/// A certificate that the checker has accepted, and that agrees with the report.
struct CheckedCertificate {
  std::string file;
  std::uint64_t bytes = 0;
  std::string sha256;
  std::uint64_t statements = 0;
  /// What it proves of the report: the position's winner, its score, and the winners of so many of
  /// its moves.
  bool winner = false;
  bool score = false;
  std::uint64_t moves = 0;
};

struct ResultReport {
  /// Of one ply. Its first row is the claim, with its basis.
  analysis::ResultTable table;
  /// The build and the command that have made the report.
  std::string build;
  std::string command;
  /// The oldest first.
  std::vector<Effort> efforts{};
  std::vector<CheckedCertificate> certificates{};
};

/// In text, Markdown, HTML or JSON.
std::string write_result_report(const Game& game, const ResultReport& result, Format format);

}  // namespace firstmove::report
