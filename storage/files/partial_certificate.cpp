#include "storage/files/partial_certificate.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <utility>

#include "io/output_file.h"
#include "proto/seal.h"
#include "proto/store.pb.h"
#include "solver/core/error.h"

namespace firstmove::storage {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFirstLine = "firstmove partial certificate 1\n";

}  // namespace

fs::path PartialCertificate::path_for(const fs::path& certificate) {
  return fs::path(certificate) += ".partial";
}

PartialCertificate::PartialCertificate(fs::path certificate, const std::string& heading,
                                       const std::function<void(const KeptPart&)>& resume)
    : certificate_(std::move(certificate)),
      path_(path_for(certificate_)),
      file_(path_, O_RDWR | O_CREAT | O_APPEND) {
  if (!file_.try_lock().value_or(true))
    throw InputError(fmt::format("another run is writing '{}'", path_.string()));
  const std::string start = std::string(kFirstLine) + proto::seal_of(heading) + heading;
  const std::string found = file_.read(0, start.size());
  if (!start.starts_with(found)) {
    throw InputError(fmt::format("'{}' is {}; remove it, or choose another --out", path_.string(),
                                 found.starts_with(kFirstLine)
                                     ? "the beginning of another proof"
                                     : "not a partial certificate that this release can read"));
  }
  file_.append(std::string_view(start).substr(found.size()));
  std::size_t end = first_part_ = start.size();
  for (; const auto record = record_at(end); ++parts_) resume(part_in(*record));
  // What a kill or a loss of power has left of the last parts.
  fs::resize_file(path_, end);
}

std::optional<std::string> PartialCertificate::record_at(std::size_t& offset) const {
  const std::string seal = file_.read(offset, proto::kSealBytes);
  const std::size_t length = proto::sealed_length(seal).value_or(0);
  if (length == 0 || offset + seal.size() + length > file_.size()) return std::nullopt;
  std::string record = file_.read(offset + seal.size(), length);
  if (proto::seal_of(record) != seal) return std::nullopt;
  offset += seal.size() + length;
  return record;
}

KeptPart PartialCertificate::part_in(const std::string& record) const {
  proto::StoredPart stored;
  if (!stored.ParseFromString(record))
    throw SystemError(fmt::format("'{}' is damaged; remove it to begin again", path_.string()));
  KeptPart part{
      {static_cast<Side>(stored.prover()), stored.must_win(), static_cast<int>(stored.margin())}};
  for (const std::string& bytes : stored.claims()) part.claims.push_back({bytes});
  for (const std::string& bytes : stored.assumptions()) part.assumptions.push_back({bytes});
  part.block = stored.block();
  return part;
}

void PartialCertificate::add(const KeptPart& part) {
  constexpr std::chrono::seconds kBetweenSyncs{5};
  proto::StoredPart stored;
  stored.set_prover(static_cast<std::uint32_t>(part.target.prover));
  stored.set_must_win(part.target.must_win);
  stored.set_margin(part.target.margin);
  for (const Position& position : part.claims) stored.add_claims(position.bytes);
  for (const Position& position : part.assumptions) stored.add_assumptions(position.bytes);
  stored.set_block(part.block);
  const std::string record = stored.SerializeAsString();
  file_.append(proto::seal_of(record) + record);
  ++parts_;
  if (const auto now = std::chrono::steady_clock::now(); now - synced_ >= kBetweenSyncs) {
    file_.sync();
    synced_ = now;
  }
}

std::size_t PartialCertificate::finish(std::string_view start) {
  io::OutputFile out(certificate_);
  out.write(start);
  std::size_t offset = first_part_;
  for (std::size_t part = 0; part < parts_; ++part) {
    const auto record = record_at(offset);
    if (!record)
      throw SystemError(fmt::format("'{}' is damaged; the same command mends it", path_.string()));
    out.write(part_in(*record).block);
  }
  out.commit();
  fs::remove(path_);
  return fs::file_size(certificate_);
}

}  // namespace firstmove::storage
