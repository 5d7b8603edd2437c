// What `prove` says of the certificate that it has written.
#pragma once

#include <span>
#include <string>

#include "report/formats/json.h"
#include "solver/certificate/certifier.h"

namespace firstmove::report {

struct WrittenCertificate {
  std::string file;
  std::size_t bytes = 0;
  std::size_t parts = 0;
  Work nodes = 0;
  double seconds = 0;
  /// Whether the run trusted imported facts.
  bool imported = false;
};

/// They have a score only if the statements have.
Sheet sheet_of(std::span<const Statement> statements);
Json json_of(std::span<const Statement> statements);

std::string write_certificate_report(const Game& game, std::span<const Statement> statements,
                                     const WrittenCertificate& written, Format format);

}  // namespace firstmove::report
