// Changes to keys that are not yet written to RocksDB.
#pragma once

#include <rocksdb/db.h>

#include <boost/unordered/unordered_flat_map.hpp>
#include <memory>
#include <memory_resource>
#include <optional>
#include <string_view>

namespace firstmove::storage {

class Changes {
 public:
  /// Nothing stands for an erased key.
  using Value = std::optional<std::string_view>;

  /// So many bytes of keys and values find room without a new allocation, even after a `clear`.
  explicit Changes(std::size_t room);

  [[nodiscard]] std::size_t size() const { return values_.size(); }
  /// Null if the key is unchanged.
  [[nodiscard]] const Value* find(std::string_view key) const;
  void set(std::string_view key, Value value);
  void clear();

  /// Writes all the changes or none. Other threads may call `find` meanwhile.
  [[nodiscard]] rocksdb::Status write_to(rocksdb::DB& db) const;

 private:
  std::string_view copy_of(std::string_view bytes);

  // NOLINTNEXTLINE(*-avoid-c-arrays): its pages are not touched before they are used.
  std::unique_ptr<char[]> room_;
  std::pmr::monotonic_buffer_resource bytes_;
  boost::unordered_flat_map<std::string_view, Value, std::hash<std::string_view>> values_;
};

}  // namespace firstmove::storage
