# A library of its own, because books need no RocksDB.
firstmove_add_library(books)
target_link_libraries(firstmove_books
  PUBLIC firstmove_solver firstmove_io
  PRIVATE firstmove_proto fmt::fmt)
