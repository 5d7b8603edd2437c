firstmove_add_library(io)
target_link_libraries(firstmove_io PUBLIC firstmove_options PRIVATE firstmove_proto fmt::fmt)
