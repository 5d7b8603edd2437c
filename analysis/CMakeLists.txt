add_library(firstmove_analysis
  explanation_output.cpp
  format.cpp
  grid.cpp
  json.cpp
  maps.cpp
  phrases.cpp
  picture.cpp
  sheet.cpp
  table.cpp
  table_output.cpp
  verdict.cpp
  verdict_output.cpp)
target_link_libraries(firstmove_analysis
  PUBLIC firstmove_solver
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
