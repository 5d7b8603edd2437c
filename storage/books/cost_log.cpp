#include "storage/books/cost_log.h"

#include <fcntl.h>
#include <fmt/core.h>

#include "proto/seal.h"
#include "storage/books/bit_stream.h"
#include "storage/books/books.h"

namespace firstmove::storage {
namespace {

constexpr std::string_view kHeader = "firstmove costs 1\n";

}  // namespace

CostLog::CostLog(const std::optional<std::filesystem::path>& store, std::string_view game,
                 Precision precision) {
  if (!store) return;
  const std::filesystem::path path = *store / "books" /
                                     fmt::format("{}.{}.costs", file_stem_of(game),
                                                 precision == Precision::exact ? "exact" : "value");
  std::filesystem::create_directories(path.parent_path());
  const io::Descriptor& file = file_.emplace(path, O_RDWR | O_CREAT | O_APPEND);
  const std::string bytes = file.read(0, file.size());
  if (kHeader.starts_with(bytes)) {
    file.append(kHeader.substr(bytes.size()));
  } else if (bytes.starts_with(kHeader)) {
    const std::size_t whole = read(std::string_view(bytes).substr(kHeader.size()));
    std::filesystem::resize_file(path, kHeader.size() + whole);
  } else {
    throw SystemError(
        fmt::format("this release cannot read '{}'; delete it, and the costs are measured again",
                    path.string()));
  }
}

std::size_t CostLog::read(std::string_view records) {
  for (std::size_t whole = 0;;) {
    const std::string_view seal = records.substr(whole, proto::kSealBytes);
    const std::string_view record =
        records.substr(whole + seal.size(), proto::sealed_length(seal).value_or(0));
    if (record.empty() || proto::seal_of(record) != seal) return whole;
    BitReader in(record);
    for (std::uint64_t left = in.get_number(); left > 0; --left) {
      Position position;
      for (std::uint64_t size = in.get_number(); size > 0; --size)
        position.bytes += static_cast<char>(in.get(8));
      costs_[std::move(position)] = {.nodes = in.get_number(), .solved = in.bit() != 0};
    }
    whole += seal.size() + record.size();
  }
}

std::optional<Cost> CostLog::find(const Position& position) const {
  const auto found = costs_.find(position);
  return found == costs_.end() ? std::nullopt : std::optional(found->second);
}

void CostLog::add(const std::vector<std::pair<Position, Cost>>& costs) {
  BitWriter out;
  out.put_number(costs.size());
  for (const auto& [position, cost] : costs) {
    costs_[position] = cost;
    out.put_number(position.bytes.size());
    for (const char byte : position.bytes) out.put(static_cast<unsigned char>(byte), 8);
    out.put_number(cost.nodes);
    out.put(cost.solved ? 1 : 0, 1);
  }
  if (file_) file_->append(proto::seal_of(out.bytes()) + out.bytes());
}

}  // namespace firstmove::storage
