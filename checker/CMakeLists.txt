firstmove_add_library(checker EXCEPT /main.cpp)
target_link_libraries(firstmove_checker PUBLIC firstmove_options PRIVATE Threads::Threads ${ZSTD_LIBRARY})
target_include_directories(firstmove_checker SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})

add_executable(firstmove-check main.cpp)
target_link_libraries(firstmove-check PRIVATE firstmove_checker)
