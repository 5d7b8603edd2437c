set(build_id ${PROJECT_BINARY_DIR}/generated/build_id.cpp)
add_custom_target(firstmove_build_id
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
    -DOUTPUT=${build_id} -P ${PROJECT_SOURCE_DIR}/cmake/build_id.cmake
  BYPRODUCTS ${build_id})

firstmove_add_library(cli EXCEPT /main.cpp SOURCES ${build_id})
add_dependencies(firstmove_cli firstmove_build_id)
target_link_libraries(firstmove_cli
  PUBLIC firstmove_report firstmove_input firstmove_jobs firstmove_service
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
set_source_files_properties(protocols/connect_more.cpp protocols/htp.cpp commands/help.cpp
  job_file/job_file.cpp frame/command_line.cpp inputs/position_input.cpp
  PROPERTIES COMPILE_OPTIONS -O1)
