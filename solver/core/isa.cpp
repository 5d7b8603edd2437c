#include "solver/core/isa.h"

#include <string>

#include "solver/core/error.h"

namespace firstmove {

std::vector<Isa> supported_isas() {
  std::vector<Isa> isas{Isa::baseline};
#ifdef __x86_64__
  // These lists match the compiler flags in solver/CMakeLists.txt.
  if (!(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt"))) {
    return isas;
  }
  isas.push_back(Isa::avx2);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
    isas.push_back(Isa::avx512);
  }
#endif
  return isas;
}

Isa best_isa() { return supported_isas().back(); }

std::string_view name_of(Isa isa) {
  switch (isa) {
    case Isa::avx512: return "avx512";
    case Isa::avx2: return "avx2";
    case Isa::baseline: break;
  }
  return "baseline";
}

Isa parse_isa(std::string_view name) {
  if (name == "auto") return best_isa();
  std::string offered = "auto";
  for (const Isa isa : supported_isas()) {
    if (name == name_of(isa)) return isa;
    offered += ", " + std::string(name_of(isa));
  }
  throw InputError("this processor has no instruction set '" + std::string(name) +
                   "' (choose from " + offered + ")");
}

}  // namespace firstmove
