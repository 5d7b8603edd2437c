#include "solver/solver.h"

#include <string>

#include "solver/core/error.h"

namespace firstmove {

Engine parse_engine(std::string_view name) {
  if (name == "auto") return Engine::automatic;
  if (name == "ab") return Engine::alpha_beta;
  if (name == "pn") return Engine::proof_number;
  throw InputError("unknown engine '" + std::string(name) + "' (choose from auto, ab, pn)");
}

}  // namespace firstmove
