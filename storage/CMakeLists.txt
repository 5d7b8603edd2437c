add_library(firstmove_storage
  copying.cpp
  database.cpp
  deferred_store.cpp
  descriptor.cpp
  disk_store.cpp
  folder.cpp
  layer_file.cpp
  lineage.cpp
  listing.cpp
  logbook.cpp
  memory_store.cpp
  partial_certificate.cpp
  records.cpp
  rocksdb_settings.cpp
  run.cpp
  statistics.cpp
  withdrawal.cpp
  writer_lock.cpp)
# Loading the shared library takes 4 ms, which is longer than most questions do.
if(TARGET RocksDB::rocksdb AND NOT FIRSTMOVE_SANITIZE)
  set(rocksdb RocksDB::rocksdb)
else()
  set(rocksdb RocksDB::rocksdb-shared)
endif()
target_link_libraries(firstmove_storage
  PUBLIC firstmove_solver
  PRIVATE firstmove_proto ${rocksdb} fmt::fmt)
