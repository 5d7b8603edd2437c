// The readers of each format of record. They throw InputError.
#pragma once

#include <cstddef>
#include <string_view>

#include "input/records/replay.h"
#include "input/records/sgf_syntax.h"

namespace firstmove::input {

/// That of HexGui, Little Golem, NCTU or this program. It keeps `line` at the line that it reads.
Record read_sgf(const SgfGame& sgf, Games& games, std::size_t& line);

/// Where the next record of the Chinese computer games championship begins, or npos.
std::size_t find_competition(std::string_view text, std::size_t from = 0);
/// From its opening brace to its closing one.
Record read_competition(std::string_view text, Games& games, std::size_t& line);

/// To a board of HexWorld or Trmph.
bool is_link(std::string_view text);
Record read_link(std::string_view text, Games& games);

}  // namespace firstmove::input
