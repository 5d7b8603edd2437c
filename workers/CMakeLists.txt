firstmove_add_library(workers)
target_link_libraries(firstmove_workers
  PUBLIC firstmove_solver firstmove_proto firstmove_io
  PRIVATE firstmove_database fmt::fmt ${ZSTD_LIBRARY})
target_include_directories(firstmove_workers SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})
target_link_libraries(firstmove_workers PRIVATE firstmove_books)
