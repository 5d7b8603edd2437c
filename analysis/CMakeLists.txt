firstmove_add_library(analysis)
target_link_libraries(firstmove_analysis PUBLIC firstmove_solver PRIVATE fmt::fmt)
