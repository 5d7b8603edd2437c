firstmove_add_library(input)
target_link_libraries(firstmove_input
  PUBLIC firstmove_solver firstmove_io
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus ICU::i18n ICU::uc
    Boost::headers ${CSV_LIBRARY})
target_include_directories(firstmove_input SYSTEM PRIVATE ${CSV_INCLUDE_DIR})

# These take long to optimise, and run once.
set_source_files_properties(rule_file/rule_board.cpp rule_file/rule_file.cpp
  rule_file/rule_table.cpp PROPERTIES COMPILE_OPTIONS -O1)
