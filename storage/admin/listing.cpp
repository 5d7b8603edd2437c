#include "storage/admin/listing.h"

#include "storage/admin/withdrawal.h"
#include "storage/facts/disk_store.h"

namespace firstmove::storage {

void list_facts(const std::filesystem::path& folder, std::string_view game,
                const FactVisitor& visit) {
  const KeyValueStore key_values(folder, Access::read);
  check_no_withdrawal(key_values);
  check_no_conflict(key_values, game);
  for (const Record record : {Record::fact, Record::imported}) {
    key_values.scan(prefix_of(record, game), [&](std::string_view key, std::string_view value) {
      const Fact fact = decode_fact(position_in(key), value);
      const bool imported = record == Record::imported;
      const auto proof = imported
                             ? key_values.get(key_of(Record::fact, game_in(key), fact.position))
                             : std::nullopt;
      const bool overruled =
          proof && intersect(decode_fact({}, *proof).bounds, fact.bounds).empty();
      if (!overruled) visit(game_in(key), fact, imported);
      return true;
    });
  }
}

}  // namespace firstmove::storage
