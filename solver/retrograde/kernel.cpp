#include "solver/retrograde/kernel.h"

#ifdef __BMI2__
#include <immintrin.h>
#endif

namespace firstmove::retrograde::FIRSTMOVE_ISA {
namespace {

unsigned ones(Word word) { return static_cast<unsigned>(__builtin_popcountll(word)); }

#ifdef __BMI2__
Word pack(Word word, Word mask) { return _pext_u64(word, mask); }
Word unpack(Word word, Word mask) { return _pdep_u64(word, mask); }
#else
// Masks are mostly long runs of ones, so these take a run at a time.
Word pack(Word word, Word mask) {
  Word packed = 0;
  for (unsigned done = 0; mask != 0;) {
    const Word run = mask & ~(mask + (mask & -mask));
    packed |= (word & run) >> __builtin_ctzll(run) << done;
    done += 64 - __builtin_clzll(run) - __builtin_ctzll(run);
    mask ^= run;
  }
  return packed;
}

Word unpack(Word word, Word mask) {
  Word spread = 0;
  for (unsigned done = 0; mask != 0;) {
    const Word run = mask & ~(mask + (mask & -mask));
    spread |= (word >> done << __builtin_ctzll(run)) & run;
    done += 64 - __builtin_clzll(run) - __builtin_ctzll(run);
    mask ^= run;
  }
  return spread;
}
#endif

std::size_t extract(Word* to, const Word* from, const Word* mask, std::size_t words) {
  Word open = 0;
  std::size_t bits = 0;
  for (std::size_t at = 0; at < words; ++at) {
    const Word packed = pack(from[at], mask[at]);
    const unsigned used = bits % 64;
    const std::size_t word = bits / 64;
    open |= packed << used;
    to[word] = open;
    bits += ones(mask[at]);
    // Two shifts, as one by 64 is undefined.
    const Word spilt = packed >> 1U >> (63 - used);
    open = bits / 64 == word ? open : spilt;
  }
  to[bits / 64] = open;
  return bits;
}

std::size_t deposit(Word* to, const Word* from, const Word* mask, std::size_t words) {
  std::size_t bits = 0;
  for (std::size_t at = 0; at < words; ++at) {
    const unsigned used = bits % 64;
    const std::size_t end = bits + ones(mask[at]);
    // The second word is another only if bits are needed from there.
    to[at] = unpack(from[bits / 64] >> used | from[end / 64] << 1U << (63 - used), mask[at]);
    bits = end;
  }
  return bits;
}

void subtract(Word* __restrict to, const Word* __restrict all, const Word* __restrict some,
              std::size_t words) {
  for (std::size_t at = 0; at < words; ++at) to[at] = all[at] & ~some[at];
}

void add_runs(Word* __restrict longer, const Word* __restrict shorter, Runs runs) {
  for (std::size_t run = 0; run < runs.count; ++run) {
    for (std::size_t at = 0; at < runs.words; ++at)
      longer[(runs.numbers[run] * runs.words) + at] |= *shorter++;
  }
}

void pick_runs(Word* __restrict shorter, const Word* __restrict longer, Runs runs) {
  for (std::size_t run = 0; run < runs.count; ++run) {
    for (std::size_t at = 0; at < runs.words; ++at)
      *shorter++ = longer[(runs.numbers[run] * runs.words) + at];
  }
}

std::uint64_t count(const Word* plane, std::size_t words) {
  std::uint64_t sum = 0;
  for (std::size_t at = 0; at < words; ++at) sum += ones(plane[at]);
  return sum;
}

/// Calls `visit` with each splice of each step, and the two words that it joins.
template <class Visit>
void each_splice(const TailMoves& of, Visit visit) {
  // Up to this size a block stays in the first cache, and the longer loop can go inside.
  constexpr std::size_t kFewWords = 8;
  // A copy, which no store to a plane can change.
  const TailMoves moves = of;
  const Step* const last_step = moves.steps + moves.step_count;
  const Splice* const last_splice = moves.splices + moves.splice_count;
  if (moves.wide_words <= kFewWords) {
    for (const Splice* at = moves.splices; at != last_splice; ++at) {
      const Splice splice = *at;
      for (const Step* step = moves.steps; step != last_step; ++step) {
        visit(splice, (step->from * moves.narrow_words) + splice.narrow,
              (step->to * moves.wide_words) + splice.wide);
      }
    }
    return;
  }
  for (const Step* step = moves.steps; step != last_step; ++step) {
    const std::size_t narrow = step->from * moves.narrow_words;
    const std::size_t wide = step->to * moves.wide_words;
    for (const Splice* at = moves.splices; at != last_splice; ++at)
      visit(*at, narrow + at->narrow, wide + at->wide);
  }
}

void advance(Word* wide, const Word* narrow, const TailMoves& moves) {
  each_splice(moves, [=](Splice splice, std::size_t from, std::size_t to) {
    wide[to] |= unpack(narrow[from] >> splice.shift, splice.mask);
  });
}

void retreat(Word* narrow, std::size_t narrow_stride, const Word* wide, std::size_t wide_stride,
             std::size_t planes, const TailMoves& moves) {
  for (; planes >= 2; planes -= 2, narrow += 2 * narrow_stride, wide += 2 * wide_stride) {
    each_splice(moves, [=](Splice splice, std::size_t from, std::size_t to) {
      narrow[from] |= pack(wide[to], splice.mask) << splice.shift;
      narrow[narrow_stride + from] |= pack(wide[wide_stride + to], splice.mask) << splice.shift;
    });
  }
  if (planes == 0) return;
  each_splice(moves, [=](Splice splice, std::size_t from, std::size_t to) {
    narrow[from] |= pack(wide[to], splice.mask) << splice.shift;
  });
}

/// `kLength` is the length of the lines, or zero if that is not known in advance.
template <std::size_t kLength>
void mark_lines_of(Word* won, const OpenLines& of) {
  using Words = Word __attribute__((vector_size(kSlack * sizeof(Word))));
  const OpenLines open = of;
  const std::size_t length = kLength != 0 ? kLength : open.length;
  const auto load = [&](std::size_t at) {
    Words words;
    __builtin_memcpy(&words, open.digits + at, sizeof words);
    return words;
  };
  for (std::size_t number = 0; number < open.pattern_count; ++number, won += open.words) {
    const Cells pattern = open.patterns[number];
    // The lines whose cells are all filled. No branch could foresee them.
    std::size_t filled = 0;
    for (std::size_t at = 0; at < open.count * (length + 1); at += length + 1) {
      open.room[filled] = static_cast<std::uint32_t>(at + 1);
      filled += (open.lines[at] & ~pattern) == 0 ? length : 0;
    }
    for (std::size_t line = 0; line < filled; line += length) {
      const Cells* const below = open.lines + open.room[line];
      for (std::size_t cell = 0; cell < length; ++cell)
        open.room[line + cell] =
            static_cast<std::uint32_t>(ones(pattern & below[cell]) * open.words);
    }
    // What runs over into the next pattern is overwritten in its turn.
    for (std::size_t word = 0; word < open.words; word += kSlack) {
      Words any{};
      for (std::size_t line = 0; line < filled; line += length) {
        Words all = load(open.room[line] + word);
        for (std::size_t cell = 1; cell < length; ++cell)
          all &= load(open.room[line + cell] + word);
        any |= all;
      }
      __builtin_memcpy(won + word, &any, sizeof any);
    }
  }
}

void mark_lines(Word* won, const OpenLines& lines) {
  lines.length == 4 ? mark_lines_of<4>(won, lines) : mark_lines_of<0>(won, lines);
}

bool close(Word* __restrict reached, const Word* __restrict won, std::size_t words,
           std::uint64_t& count) {
  Word left = 0;
  std::uint64_t sum = 0;
  for (std::size_t at = 0; at < words; ++at) {
    sum += ones(reached[at] & won[at]);
    left |= reached[at] &= ~won[at];
  }
  count += sum;
  return left != 0;
}

// A side's plane of results has the slots that it does not lose. Both are clear where the move has
// ended the game.
void offer(Word* __restrict offers, const Word* __restrict results, std::size_t words,
           std::size_t own, bool misere) {
  const Word* const mine = results + (own * words);
  const Word* const theirs = results + ((1 - own) * words);
  const Word ending_loses = misere ? ~Word{0} : 0;
  for (std::size_t at = 0; at < words; ++at) {
    const Word wins = ~(theirs[at] | (ending_loses & ~mine[at]));
    offers[at] = mine[at] | wins;
    offers[words + at] = wins;
  }
}

Tally settle(Word* __restrict results, const Word* __restrict best, const Word* __restrict open,
             std::size_t words, std::size_t own) {
  Word* const mine = results + (own * words);
  Word* const theirs = results + ((1 - own) * words);
  for (std::size_t at = 0; at < words; ++at) {
    mine[at] = open[at] & best[at];
    theirs[at] = open[at] & ~best[words + at];
  }
  std::uint64_t all = 0;
  std::uint64_t not_lost = 0;
  std::uint64_t not_won = 0;
  for (std::size_t at = 0; at < words; ++at) {
    all += ones(open[at]);
    not_lost += ones(mine[at]);
    not_won += ones(theirs[at]);
  }
  return {.wins = all - not_won, .draws = not_lost + not_won - all, .losses = all - not_lost};
}

}  // namespace

Kernel kernel() {
  return {extract, deposit, count,      subtract, add_runs, pick_runs,
          advance, retreat, mark_lines, close,    offer,    settle};
}

}  // namespace firstmove::retrograde::FIRSTMOVE_ISA
