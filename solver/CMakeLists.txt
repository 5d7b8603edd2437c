add_library(firstmove_solver
  back_up.cpp
  certifier.cpp
  diagram.cpp
  fact.cpp
  game.cpp
  isa.cpp
  placement.cpp
  plan.cpp
  registry.cpp
  rule_set.cpp
  sample.cpp
  set_up.cpp
  sha256.cpp
  solve.cpp
  solver.cpp
  layered/layer.cpp
  layered/pass.cpp
  retrograde/goal.cpp
  retrograde/layout.cpp
  retrograde/sweeper.cpp
  retrograde/tail.cpp
  search/mapped_memory.cpp
  games/cell_names.cpp
  games/connect/certificate/certifier.cpp
  games/connect/certificate/zone_step.cpp
  games/connect/connect.cpp
  games/connect/expansion.cpp
  games/connect/geometry.cpp
  games/connect/notation.cpp
  games/connect/outright/outright.cpp
  games/connect/play/pattern_evaluator.cpp
  games/connect/play/players.cpp
  games/connect/play/threat_player.cpp
  games/connect/proof/attacks.cpp
  games/connect/proof/follow.cpp
  games/connect/proof/forcing.cpp
  games/connect/proof/memory.cpp
  games/connect/proof/open_replies.cpp
  games/connect/proof/plan.cpp
  games/connect/proof/prover.cpp
  games/connect/proof/replay.cpp
  games/connect/proof/siege.cpp
  games/connect/proof/threat_search.cpp
  games/connect/proof/zone.cpp
  games/connect/rules.cpp
  games/connect/searcher.cpp
  games/connect/shape.cpp
  games/connect/threats.cpp
  games/connect4/allis/assets.cpp
  games/connect4/allis/compatibility.cpp
  games/connect4/allis/cover.cpp
  games/connect4/allis/explain.cpp
  games/connect4/allis/follower.cpp
  games/connect4/allis/groups.cpp
  games/connect4/allis/instances.cpp
  games/connect4/allis/rule_set.cpp
  games/connect4/allis/set_wording.cpp
  games/connect4/allis/threat_wording.cpp
  games/connect4/allis/threats.cpp
  games/connect4/certifier.cpp
  games/connect4/connect4.cpp
  games/connect4/notation.cpp
  games/connect4/rules.cpp
  games/connect4/shape.cpp
  games/hex/certificate/certifier.cpp
  games/hex/explain.cpp
  games/hex/hex.cpp
  games/hex/network.cpp
  games/hex/notation.cpp
  games/hex/pairing.cpp
  games/hex/pairing_check.cpp
  games/hex/rules.cpp
  games/hex/search.cpp
  games/hex/shape.cpp
  games/hex/templates.cpp
  games/loa/closure.cpp
  games/loa/deepening.cpp
  games/loa/loa.cpp
  games/loa/notation.cpp
  games/loa/order.cpp
  games/loa/rules.cpp
  games/loa/searcher.cpp
  games/ruled/ruled.cpp
  games/ruled/rules.cpp
  games/ruled/search.cpp
  games/ruled/symmetries.cpp)
target_link_libraries(firstmove_solver PUBLIC firstmove_options Threads::Threads)

# Builds the vector code for one instruction set. isa.cpp checks for the same features.
function(firstmove_add_kernel isa)
  add_library(firstmove_kernel_${isa} OBJECT games/connect4/kernel/kernel.cpp)
  # Hex's lists of carriers are too short to gain from wider vectors, and sweeps go a word at a time.
  if(NOT isa STREQUAL "avx512")
    target_sources(firstmove_kernel_${isa} PRIVATE games/hex/kernel/kernel.cpp retrograde/kernel.cpp)
  endif()
  target_link_libraries(firstmove_kernel_${isa} PRIVATE firstmove_options)
  target_compile_definitions(firstmove_kernel_${isa} PRIVATE FIRSTMOVE_ISA=${isa})
  # Always optimised: an inline function left out of line here could be linked into other code.
  # Fused multiply-adds would round differently, and so order moves differently, on some machines.
  target_compile_options(firstmove_kernel_${isa} PRIVATE -O3 -ffp-contract=off -Wno-psabi ${ARGN})
  target_sources(firstmove_solver PRIVATE $<TARGET_OBJECTS:firstmove_kernel_${isa}>)
endfunction()

if(FIRSTMOVE_SANITIZE)
  # Optimised and with every check, this file takes minutes. Bounds and shifts are still checked.
  set_source_files_properties(games/hex/kernel/kernel.cpp PROPERTIES COMPILE_FLAGS
    "-Og -fno-sanitize-address-use-after-scope -fno-sanitize=null,alignment,pointer-overflow,object-size")
endif()

firstmove_add_kernel(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
  firstmove_add_kernel(avx2 ${avx2_flags})
  firstmove_add_kernel(avx512 ${avx2_flags} -mavx512f -mavx512bw -mavx512dq -mavx512vl)
endif()
