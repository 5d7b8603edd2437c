#include "storage/files/partial_certificate.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "io/output_file.h"
#include "proto/seal.h"
#include "proto/store.pb.h"
#include "solver/core/error.h"

namespace firstmove::storage {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFirstLine = "firstmove partial certificate 1\n";
constexpr std::string_view kShare = ".share-";

std::string start_of(const std::string& heading) {
  return std::string(kFirstLine) + proto::seal_of(heading) + heading;
}

/// Moves `offset` past the record. Nothing, if the file ends before the record does.
std::optional<std::string> record_at(const io::Descriptor& file, std::size_t& offset) {
  const std::string seal = file.read(offset, proto::kSealBytes);
  const std::size_t length = proto::sealed_length(seal).value_or(0);
  if (length == 0 || offset + seal.size() + length > file.size()) return std::nullopt;
  std::string record = file.read(offset + seal.size(), length);
  if (proto::seal_of(record) != seal) return std::nullopt;
  offset += seal.size() + length;
  return record;
}

KeptPart part_in(const std::string& record, const fs::path& path) {
  proto::StoredPart stored;
  if (!stored.ParseFromString(record))
    throw SystemError(fmt::format("'{}' is damaged; remove it to begin again", path.string()));
  KeptPart part{
      {static_cast<Side>(stored.prover()), stored.must_win(), static_cast<int>(stored.margin())}};
  for (const std::string& bytes : stored.claims()) part.claims.push_back({bytes});
  for (const std::string& bytes : stored.assumptions()) part.assumptions.push_back({bytes});
  part.block = stored.block();
  return part;
}

/// Returns the number of bytes that are whole.
std::size_t read_parts(const io::Descriptor& file, const fs::path& path, const std::string& heading,
                       const PartialCertificate::Visitor& visit) {
  const std::string start = start_of(heading);
  const std::string found = file.read(0, start.size());
  if (!start.starts_with(found)) {
    throw InputError(fmt::format("'{}' is {}; remove it, or choose another --out", path.string(),
                                 found.starts_with(kFirstLine)
                                     ? "the beginning of another proof"
                                     : "not a partial certificate that this release can read"));
  }
  if (found != start) return 0;
  std::size_t end = start.size();
  while (const auto record = record_at(file, end)) visit(part_in(*record, path));
  return end;
}

}  // namespace

fs::path PartialCertificate::path_for(const fs::path& certificate, int share) {
  return fs::path(certificate) += share > 0 ? fmt::format("{}{}", kShare, share) : ".partial";
}

std::vector<fs::path> PartialCertificate::shares_of(const fs::path& certificate) {
  const std::string stem = certificate.filename().string() + std::string(kShare);
  std::vector<fs::path> shares;
  for (const fs::path& file : fs::directory_iterator(fs::absolute(certificate).parent_path())) {
    const std::string name = file.filename().string();
    if (name.starts_with(stem) && name.size() > stem.size() &&
        name.find_first_not_of("0123456789", stem.size()) == std::string::npos)
      shares.push_back(certificate.parent_path() / name);
  }
  std::ranges::sort(shares);
  return shares;
}

void PartialCertificate::read(const fs::path& path, const std::string& heading,
                              const Visitor& visit) {
  read_parts(io::Descriptor(path, O_RDONLY), path, heading, visit);
}

PartialCertificate::PartialCertificate(fs::path path, std::string heading, const Visitor& resume)
    : path_(std::move(path)),
      heading_(std::move(heading)),
      file_(path_, O_RDWR | O_CREAT | O_APPEND) {
  if (!file_.try_lock().value_or(true))
    throw InputError(fmt::format("another run is writing '{}'", path_.string()));
  const std::size_t whole = read_parts(file_, path_, heading_, [&](const KeptPart& part) {
    ++parts_;
    resume(part);
  });
  // What a kill or a loss of power has left of the last parts.
  fs::resize_file(path_, whole);
  if (whole == 0) file_.append(start_of(heading_));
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

std::size_t PartialCertificate::finish(const fs::path& certificate, std::string_view start) {
  io::OutputFile out(certificate);
  out.write(start);
  std::size_t written = 0;
  read_parts(file_, path_, heading_, [&](const KeptPart& part) {
    out.write(part.block);
    ++written;
  });
  if (written != parts_)
    throw SystemError(fmt::format("'{}' is damaged; the same command mends it", path_.string()));
  out.commit();
  fs::remove(path_);
  return fs::file_size(certificate);
}

}  // namespace firstmove::storage
