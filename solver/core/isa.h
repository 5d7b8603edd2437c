// The instruction sets that the vector code is built for, and which of them this processor has.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace firstmove {

enum class Isa : std::uint8_t { baseline, avx2, avx512 };

/// The instruction sets of this processor, from the slowest to the fastest.
std::vector<Isa> supported_isas();

Isa best_isa();

std::string_view name_of(Isa isa);

/// Reads a name or "auto". Throws InputError if this processor lacks the instruction set.
Isa parse_isa(std::string_view name);

}  // namespace firstmove
