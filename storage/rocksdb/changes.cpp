#include "storage/rocksdb/changes.h"

#include <algorithm>
#include <boost/sort/spreadsort/string_sort.hpp>
#include <utility>
#include <vector>

namespace firstmove::storage {

Changes::Changes(std::size_t room)
    // NOLINTNEXTLINE(*-avoid-c-arrays)
    : room_(std::make_unique_for_overwrite<char[]>(room)), bytes_(room_.get(), room) {}

const Changes::Value* Changes::find(std::string_view key) const {
  const auto found = values_.find(key);
  return found == values_.end() ? nullptr : &found->second;
}

std::string_view Changes::copy_of(std::string_view bytes) {
  auto* const copy = static_cast<char*>(bytes_.allocate(bytes.size() + 1, 1));
  return {copy, bytes.copy(copy, bytes.size())};
}

void Changes::set(std::string_view key, Value value) {
  if (value) value = copy_of(*value);
  values_.insert_or_assign(copy_of(key), value);
}

void Changes::clear() {
  values_.clear();
  bytes_.release();
}

rocksdb::Status Changes::write_to(rocksdb::DB& db) const {
  // In the order of the keys, each insertion into RocksDB's skip list takes only a few steps.
  using Change = std::pair<std::string_view, Value>;
  std::vector<Change> sorted(values_.begin(), values_.end());
  // Most keys share a long prefix, which a radix sort reads only once.
  boost::sort::spreadsort::string_sort(
      sorted.begin(), sorted.end(),
      [](const Change& change, std::size_t at) {
        return static_cast<unsigned char>(change.first[at]);
      },
      [](const Change& change) { return change.first.size(); },
      [](const Change& left, const Change& right) { return left.first < right.first; });
  rocksdb::WriteBatch batch;
  for (const auto& [key, value] : sorted) {
    rocksdb::Status status = value ? batch.Put(key, *value) : batch.Delete(key);
    if (!status.ok()) return status;
  }
  return db.Write({}, &batch);
}

}  // namespace firstmove::storage
