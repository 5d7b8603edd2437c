// Facts as rows of CSV or JSON Lines, which docs/formats.md describes.
#pragma once

#include <string>

#include "input/tabular/import_reader.h"
#include "report/formats/format.h"
#include "solver/game.h"

namespace firstmove::report {

/// Appends the header of CSV. JSON Lines has no header.
void put_facts_header(std::string& out, Format format);

/// Appends one row. The fact's position must be folded.
void put_fact(std::string& out, Format format, const Game& game, const Fact& fact, bool imported);

/// What an imported row claims of the position after its moves. The bounds are narrowed to the
/// scores that the rules allow.
struct Claim {
  Line line;
  Fact fact;
};

/// Throws InputError, or Contradiction if the row is at odds with itself or with the rules.
Claim claim_in(const Game& game, const input::Fields& row, Notation notation);

}  // namespace firstmove::report
