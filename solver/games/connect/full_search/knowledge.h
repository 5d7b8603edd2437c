// The shortcuts of the full-width search. They are switches so that tests can try each alone.
#pragma once

namespace firstmove::connect {

struct Knowledge {
  /// Stones and cells in no open road are left out of keys, and such cells are not played.
  bool dead_cells = true;
  bool forced_blocks = true;
  bool domination = true;
  bool potential = true;
  bool pairing = true;
  /// In the blocking game, roads with two cells of their own are left out.
  bool private_pairs = true;
  /// Whether the blocking game is tried beside the real one.
  bool blocking_game = true;
  bool symmetry = true;
  /// Whether the prover of wins runs beside the engine.
  bool prover = true;
};

}  // namespace firstmove::connect
