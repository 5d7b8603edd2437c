add_library(firstmove_jobs
  allowance.cpp
  certification.cpp
  coordinator.cpp
  crew.cpp
  dispatch.cpp
  estimator.cpp
  fact_check.cpp
  fixed_point.cpp
  forecast.cpp
  hints.cpp
  layered_reader.cpp
  layered_table.cpp
  local_transport.cpp
  match.cpp
  mpi_transport.cpp
  mpi_world.cpp
  proof_dag.cpp
  proof_node.cpp
  recall.cpp
  rechecks.cpp
  relay.cpp
  retro.cpp
  retro_stage.cpp
  session.cpp
  simulator.cpp
  stored_game.cpp
  stream.cpp
  table_reader.cpp
  with_tables.cpp)
target_compile_definitions(firstmove_jobs PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
target_link_libraries(firstmove_jobs
  PUBLIC firstmove_storage firstmove_workers
  PRIVATE MPI::MPI_C fmt::fmt)
