if(MPI_FOUND)
  firstmove_add_library(jobs)
  target_compile_definitions(firstmove_jobs PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  target_link_libraries(firstmove_jobs PRIVATE MPI::MPI_C)
  # The libraries link without MPI, so these must stay objects of their own.
  set_source_files_properties(cluster/mpi_transport.cpp cluster/mpi_world.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON)
else()
  # The Python package searches on threads alone.
  firstmove_add_library(jobs EXCEPT "/mpi_[a-z_]*.cpp")
endif()
target_link_libraries(firstmove_jobs PUBLIC firstmove_database firstmove_workers PRIVATE fmt::fmt)
