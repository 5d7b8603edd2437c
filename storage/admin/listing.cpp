#include "storage/admin/listing.h"

#include "storage/admin/withdrawal.h"
#include "storage/rocksdb/records.h"
#include "storage/runs/disputes.h"

namespace firstmove::storage {

void list_facts(const std::filesystem::path& folder, std::string_view game,
                const FactVisitor& visit) {
  const KeyValueStore key_values(folder, Access::read);
  check_no_withdrawal(key_values);
  check_no_dispute(key_values, game);
  for (const Record record : {Record::fact, Record::imported}) {
    key_values.scan(prefix_of(record, game), [&](std::string_view key, std::string_view value) {
      visit(game_in(key), decode_fact(position_in(key), value), record == Record::imported);
      return true;
    });
  }
}

}  // namespace firstmove::storage
