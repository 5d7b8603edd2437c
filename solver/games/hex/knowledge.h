// The pieces of Hex knowledge that the search may use. Each can be left out, so that tests can
// check it alone and the benchmark can show its worth. None changes an answer.
#pragma once

#include <array>
#include <string_view>

namespace firstmove::hex {

struct Knowledge {
  /// H-search: a connection from edge to edge ends the search.
  bool connections = true;
  /// Only moves that meet all the opponent's threats to connect are tried. It needs `connections`.
  bool mustplay = true;
  /// Edge templates seed H-search. It needs `connections`.
  bool templates = true;
  /// A refuted move takes with it every move outside the carrier of its refutation.
  bool carriers = true;
  /// Recent proofs are tried on other positions.
  bool lemmas = true;
  /// Dead cells are filled in.
  bool dead = true;
  /// Captured cells are filled in.
  bool captured = true;
  /// A move that one reply would kill is not tried.
  bool vulnerable = true;
  /// A move that another would capture or kill is not tried.
  bool dominated = true;
  /// Moves are ordered by electrical current, and otherwise from the centre out.
  bool resistance = true;
  /// A small network turns currents and connections into an order and first proof numbers. It needs
  /// `resistance`.
  bool network = true;
  /// Proof-number search favours the best few moves that are not yet refuted.
  bool focus = true;
};

struct Technique {
  std::string_view name;
  bool Knowledge::* on;
};

inline constexpr std::array kTechniques{Technique{"connections", &Knowledge::connections},
                                        Technique{"mustplay", &Knowledge::mustplay},
                                        Technique{"templates", &Knowledge::templates},
                                        Technique{"carriers", &Knowledge::carriers},
                                        Technique{"lemmas", &Knowledge::lemmas},
                                        Technique{"dead", &Knowledge::dead},
                                        Technique{"captured", &Knowledge::captured},
                                        Technique{"vulnerable", &Knowledge::vulnerable},
                                        Technique{"dominated", &Knowledge::dominated},
                                        Technique{"resistance", &Knowledge::resistance},
                                        Technique{"network", &Knowledge::network},
                                        Technique{"focus", &Knowledge::focus}};

}  // namespace firstmove::hex
