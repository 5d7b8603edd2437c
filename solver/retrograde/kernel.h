// The loops over words of slots, built once for each instruction set.
#pragma once

#include <cstddef>
#include <cstdint>

#include "solver/core/isa.h"
#include "solver/retrograde/stones.h"

namespace firstmove::retrograde {

/// A bit for each of 64 slots.
using Word = std::uint64_t;

/// `Kernel::mark_lines` goes by so many words at a time, and may read and write beyond a plane.
inline constexpr std::size_t kSlack = 4;

/// A stone that is added to the tail: the numbers of the patterns before and after.
struct Step {
  std::uint32_t from;
  std::uint32_t to;
};

/// Some slots of one word of a pattern, and the run of slots that a move leads to them from. A
/// splice never crosses the end of a word on either side.
///
///     before the move, word `narrow`:   . . . c b a . .    shift = 2
///     after the move, word `wide`:      c . . b . a . .    mask = 10010100
struct Splice {
  Word mask;
  std::uint32_t wide;
  std::uint16_t narrow;
  std::uint16_t shift;
};

/// The moves in a block that put one colour into one digit.
struct TailMoves {
  const Step* steps;
  std::size_t step_count;
  const Splice* splices;
  std::size_t splice_count;
  /// The words of a pattern before and after.
  std::size_t narrow_words;
  std::size_t wide_words;
};

/// Where the patterns of a block lie in the block of a head with a stone more.
struct Runs {
  const std::uint32_t* numbers;
  std::size_t count;
  /// The words of each.
  std::size_t words;
};

/// The lines that a side can still make in a block.
struct OpenLines {
  /// For each line: the cells that it lacks, and then for each of `length` of them, the cells with
  /// lower numbers. A short line repeats a cell. The length is at least four.
  const Cells* lines;
  std::size_t count;
  std::size_t length;
  const Cells* patterns;
  std::size_t pattern_count;
  /// The side's plane of each digit, one after another, and their size.
  const Word* digits;
  std::size_t words;
  /// Room for `count` times `length` numbers.
  std::uint32_t* room;
};

/// The open slots of a block, by their result for the side to move.
struct Tally {
  std::uint64_t wins = 0;
  std::uint64_t draws = 0;
  std::uint64_t losses = 0;
};

struct Kernel {
  /// Packs the bits of `from` that `mask` selects, and returns how many. It overwrites whole words
  /// of `to`, and may clear one word more.
  std::size_t (*extract)(Word* to, const Word* from, const Word* mask, std::size_t words);
  /// Unpacks bits to the places that `mask` selects, over all of `to`, and returns how many. It may
  /// read one word beyond the packed bits.
  std::size_t (*deposit)(Word* to, const Word* from, const Word* mask, std::size_t words);
  std::uint64_t (*count)(const Word* plane, std::size_t words);
  /// Overwrites `to` with the slots of `all` that are not in `some`.
  void (*subtract)(Word* to, const Word* all, const Word* some, std::size_t words);

  /// ORs a plane of the shorter head into the longer head's, or copies those slots back.
  void (*add_runs)(Word* longer, const Word* shorter, Runs runs);
  void (*pick_runs)(Word* shorter, const Word* longer, Runs runs);

  /// ORs each slot of `narrow` into the slots of `wide` that the moves lead to.
  void (*advance)(Word* wide, const Word* narrow, const TailMoves& moves);
  /// ORs into each slot of `narrow` the slots of `wide` that the moves lead to, in each plane.
  void (*retreat)(Word* narrow, std::size_t narrow_stride, const Word* wide,
                  std::size_t wide_stride, std::size_t planes, const TailMoves& moves);

  /// Overwrites `won` with the slots in which the side has made a line.
  void (*mark_lines)(Word* won, const OpenLines& lines);
  /// Takes the `won` slots out of `reached`, and adds their number to `count`. Returns whether any
  /// slot is left.
  bool (*close)(Word* reached, const Word* won, std::size_t words, std::uint64_t& count);

  /// For values without distances. Makes two planes: the slots into which a move does not lose, and
  /// those into which it wins. Whoever moves there has plane `own` of the `results`.
  void (*offer)(Word* offers, const Word* results, std::size_t words, std::size_t own, bool misere);
  /// Turns the OR of the offers of all moves into the results of the `open` slots.
  Tally (*settle)(Word* results, const Word* best, const Word* open, std::size_t words,
                  std::size_t own);
};

Kernel kernel_for(Isa isa);

namespace baseline {
Kernel kernel();
}
namespace avx2 {
Kernel kernel();
}

}  // namespace firstmove::retrograde
