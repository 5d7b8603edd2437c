add_library(firstmove_checker
  blocking.cpp
  connection.cpp
  file.cpp
  follow_up.cpp
  part.cpp
  rules.cpp
  verify.cpp
  zone.cpp)
target_link_libraries(firstmove_checker PUBLIC firstmove_options PRIVATE Threads::Threads ${ZSTD_LIBRARY})
target_include_directories(firstmove_checker SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})

add_executable(firstmove-check main.cpp)
target_link_libraries(firstmove-check PRIVATE firstmove_checker)
