# One archive with all that a user's program links, so that the folders stay our own affair.
firstmove_add_library(library)
foreach(part solver proto io books storage database workers jobs analysis input
    kernel_baseline kernel_avx2 kernel_avx512)
  if(TARGET firstmove_${part})
    target_sources(firstmove_library PRIVATE $<TARGET_OBJECTS:firstmove_${part}>)
    add_dependencies(firstmove_library firstmove_${part})
  endif()
endforeach()
set_target_properties(firstmove_library PROPERTIES OUTPUT_NAME firstmove)
target_compile_definitions(firstmove_library PRIVATE FIRSTMOVE_VERSION="${PROJECT_VERSION}")
target_link_libraries(firstmove_library PRIVATE firstmove_options)
