// The parts of a certificate that are done, kept in a file beside it until all are.
// docs/formats.md describes that file.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "io/descriptor.h"
#include "solver/core/fact.h"
#include "solver/core/proof_target.h"

namespace firstmove::storage {

struct KeptPart {
  ProofTarget target{};
  std::vector<Position> claims{};
  std::vector<Position> assumptions{};
  /// As it will stand in the certificate.
  std::string block{};
};

class PartialCertificate {
 public:
  using Visitor = std::function<void(const KeptPart&)>;

  /// The file of one share, counted from 1, or with 0 the certificate's own.
  static std::filesystem::path path_for(const std::filesystem::path& certificate, int share = 0);
  /// The files of shares that lie beside the certificate.
  static std::vector<std::filesystem::path> shares_of(const std::filesystem::path& certificate);

  /// Passes each whole part of a file to `visit`, and changes nothing. Throws InputError if it was
  /// begun for another `heading`.
  static void read(const std::filesystem::path& path, const std::string& heading,
                   const Visitor& visit);

  /// Opens or makes it, and reads it. Throws InputError also if it is in use.
  PartialCertificate(std::filesystem::path path, std::string heading, const Visitor& resume);

  [[nodiscard]] std::size_t parts() const { return parts_; }
  void add(const KeptPart& part);
  void sync() const { file_.sync(); }

  /// Writes the certificate at one stroke: `start`, and then the blocks. Removes this file, and
  /// returns the certificate's size.
  std::size_t finish(const std::filesystem::path& certificate, std::string_view start);

 private:
  std::filesystem::path path_;
  std::string heading_;
  io::Descriptor file_;
  std::size_t parts_ = 0;
  std::chrono::steady_clock::time_point synced_ = std::chrono::steady_clock::now();
};

}  // namespace firstmove::storage
