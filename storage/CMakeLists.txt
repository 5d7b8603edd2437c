add_subdirectory(books)
firstmove_add_library(storage EXCEPT "/storage/books/[^/]*")
# Loading the shared library takes 4 ms, which is longer than most questions do.
if(TARGET RocksDB::rocksdb AND NOT FIRSTMOVE_SANITIZE)
  set(rocksdb RocksDB::rocksdb)
else()
  set(rocksdb RocksDB::rocksdb-shared)
endif()
target_link_libraries(firstmove_storage
  PUBLIC firstmove_solver firstmove_io firstmove_books
  PRIVATE firstmove_proto ${rocksdb} fmt::fmt Boost::headers)
