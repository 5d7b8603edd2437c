firstmove_add_library(jobs)
target_compile_definitions(firstmove_jobs PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
target_link_libraries(firstmove_jobs
  PUBLIC firstmove_database firstmove_workers
  PRIVATE MPI::MPI_C fmt::fmt)
