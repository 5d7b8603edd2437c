if(MPI_FOUND)
  firstmove_add_library(jobs)
  target_compile_definitions(firstmove_jobs PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  target_link_libraries(firstmove_jobs PRIVATE MPI::MPI_C)
else()
  # The Python package searches on threads alone.
  firstmove_add_library(jobs EXCEPT "/mpi_[a-z_]*.cpp")
endif()
target_link_libraries(firstmove_jobs PUBLIC firstmove_database firstmove_workers PRIVATE fmt::fmt)
