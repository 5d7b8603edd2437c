firstmove_add_library(report)
target_link_libraries(firstmove_report
  PUBLIC firstmove_analysis firstmove_input nlohmann_json::nlohmann_json fmt::fmt
  PRIVATE ICU::uc)
