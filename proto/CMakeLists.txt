set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
set(sources)
foreach(name store wire)
  add_custom_command(
    OUTPUT ${generated}/proto/${name}.pb.cc ${generated}/proto/${name}.pb.h
    COMMAND protobuf::protoc --cpp_out=${generated} -I ${PROJECT_SOURCE_DIR} proto/${name}.proto
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    DEPENDS ${name}.proto)
  list(APPEND sources ${generated}/proto/${name}.pb.cc)
endforeach()

firstmove_add_library(proto SOURCES ${sources})
target_include_directories(firstmove_proto SYSTEM PUBLIC ${generated})
target_link_libraries(firstmove_proto
  PUBLIC firstmove_solver protobuf::libprotobuf-lite
  PRIVATE ZLIB::ZLIB ${ZSTD_LIBRARY})
target_include_directories(firstmove_proto SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})
