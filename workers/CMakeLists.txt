add_library(firstmove_workers
  bout.cpp
  bundle.cpp
  commission.cpp
  errand.cpp
  grapevine.cpp
  messages.cpp
  outside_engine.cpp
  rows.cpp
  shards.cpp
  sweep.cpp
  wire.cpp
  worker.cpp)
target_link_libraries(firstmove_workers PUBLIC firstmove_solver PRIVATE firstmove_proto ${ZSTD_LIBRARY})
target_include_directories(firstmove_workers SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})
