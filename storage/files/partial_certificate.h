// The parts of a certificate that are done, kept in a file beside it until all are.
// docs/formats.md describes that file.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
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
  static std::filesystem::path path_for(const std::filesystem::path& certificate);

  /// Opens or makes it, and passes each part that it has to `resume`. Throws InputError if it is in
  /// use, or was begun for another `heading`.
  PartialCertificate(std::filesystem::path certificate, const std::string& heading,
                     const std::function<void(const KeptPart&)>& resume);

  [[nodiscard]] std::size_t parts() const { return parts_; }
  void add(const KeptPart& part);

  /// Writes the certificate at one stroke: `start`, and then the blocks. Returns its size.
  std::size_t finish(std::string_view start);

 private:
  /// Moves `offset` past the record. Nothing, if the file ends before the record does.
  [[nodiscard]] std::optional<std::string> record_at(std::size_t& offset) const;
  [[nodiscard]] KeptPart part_in(const std::string& record) const;

  std::filesystem::path certificate_;
  std::filesystem::path path_;
  io::Descriptor file_;
  std::size_t first_part_ = 0;
  std::size_t parts_ = 0;
  std::chrono::steady_clock::time_point synced_ = std::chrono::steady_clock::now();
};

}  // namespace firstmove::storage
