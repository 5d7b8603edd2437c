set(build_id ${PROJECT_BINARY_DIR}/generated/build_id.cpp)
add_custom_target(firstmove_build_id
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
    -DOUTPUT=${build_id} -P ${PROJECT_SOURCE_DIR}/cmake/build_id.cmake
  BYPRODUCTS ${build_id})

add_library(firstmove_cli
  annotate.cpp
  batch_input.cpp
  batch_output.cpp
  bench.cpp
  commands.cpp
  connect_more.cpp
  db_check.cpp
  db_copy.cpp
  db_export.cpp
  db_import.cpp
  db_stats.cpp
  db_withdraw.cpp
  engine.cpp
  estimate.cpp
  explain.cpp
  help.cpp
  htp.cpp
  job_file.cpp
  joseki.cpp
  line_reader.cpp
  match.cpp
  options.cpp
  output.cpp
  position_input.cpp
  progress_display.cpp
  prove.cpp
  query.cpp
  reporter.cpp
  retro.cpp
  run.cpp
  sample.cpp
  serve.cpp
  solve.cpp
  solve_batch.cpp
  solving.cpp
  status.cpp
  stop_signal.cpp
  strategy.cpp
  table.cpp
  values.cpp
  verify.cpp
  ${build_id})
add_dependencies(firstmove_cli firstmove_build_id)
target_link_libraries(firstmove_cli
  PUBLIC firstmove_analysis firstmove_input firstmove_jobs firstmove_service
  PRIVATE firstmove_checker CLI11::CLI11 fmt::fmt tomlplusplus::tomlplusplus)

add_executable(firstmove main.cpp)
target_link_libraries(firstmove PRIVATE firstmove_cli)

# The man page and the completions come from the program's own options, so they cannot fall behind.
# With no environment, it cannot take a batch system's variables for a launch by mpirun.
foreach(topic man bash zsh)
  add_custom_command(TARGET firstmove POST_BUILD
    COMMAND env -i "LD_LIBRARY_PATH=$ENV{LD_LIBRARY_PATH}" $<TARGET_FILE:firstmove> help ${topic}
      > ${PROJECT_BINARY_DIR}/generated/help.${topic}
    VERBATIM)
endforeach()

# These take long to optimise, and run once.
set_source_files_properties(connect_more.cpp help.cpp htp.cpp job_file.cpp options.cpp position_input.cpp
  PROPERTIES COMPILE_OPTIONS -O1)
