add_library(firstmove_workers
  messages.cpp
  tasks.cpp
  wire.cpp
  worker.cpp)
target_link_libraries(firstmove_workers PUBLIC firstmove_solver PRIVATE firstmove_proto)
