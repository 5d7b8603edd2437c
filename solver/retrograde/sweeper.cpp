#include "solver/retrograde/sweeper.h"

#include <algorithm>
#include <bit>

namespace firstmove::retrograde {
namespace {

constexpr std::size_t kMostPlanes = 8;

Word all_if(unsigned code, std::size_t plane) { return -Word{code >> plane & 1U}; }

/// Calls `visit` with the first word of each pattern in a form, and in one with a longer head. That
/// may bear more patterns, but has all of these.
template <class Visit>
void pair_patterns(const Form& form, const Form& longer, Visit visit) {
  auto twin = longer.patterns->begin();
  for (std::size_t number = 0; const Cells pattern : *form.patterns) {
    while (*twin != pattern) ++twin;
    visit(number++ * form.digits->words(),
          (twin - longer.patterns->begin()) * form.digits->words());
  }
}

}  // namespace

Kernel kernel_for([[maybe_unused]] Isa isa) {
#ifdef __x86_64__
  if (isa != Isa::baseline) return avx2::kernel();
#endif
  return baseline::kernel();
}

std::vector<Stones> shards_after(const Layout& layout, int layer, Stones shard) {
  std::vector<Stones> shards{shard};
  for (Cells moves = layout.playable(shard.filled, first_cells(layout.shard_cells())); moves != 0;
       moves &= moves - 1) {
    shards.push_back(shard.with(std::countr_zero(moves), layout.mover(layer)));
  }
  return shards;
}

Sweeper::Sweeper(const Layout& layout, Precision precision, Isa isa)
    : layout_(layout),
      codes_{precision, layout.cells()},
      planes_(codes_.planes()),
      kernel_(kernel_for(isa)),
      tail_(layout),
      goals_{WinCondition(layout, Side::first, kernel_),
             WinCondition(layout, Side::second, kernel_)} {}

void Sweeper::advance(int layer, Stones head, const Block& open, Stones shard, Blocks& reached) {
  const Side mover = layout_.mover(layer);
  const Form form = tail_.form(layer, head);
  const std::size_t words = form.digits->words();
  const auto block_at = [&](Stones next, const Form& its) -> Block& {
    return reached.try_emplace(next, its.words() + 1).first->second;
  };
  for (Cells moves = layout_.playable(head.filled, first_cells(layout_.head())); moves != 0;
       moves &= moves - 1) {
    const Stones next = head.with(std::countr_zero(moves), mover);
    if (layout_.shard_of(next) != shard) continue;
    const Form longer = tail_.form(layer + 1, next);
    Block& block = block_at(next, longer);
    pair_patterns(form, longer, [&](std::size_t from, std::size_t to) {
      const Word* const plane = &open[from];
      kernel_.add_common(&block[to], &plane, 1, words);
    });
  }
  const Form fuller = tail_.form(layer + 1, head);
  if (layout_.shard_of(head) != shard || fuller.words() == 0) return;
  Block& block = block_at(head, fuller);
  for (const auto& [from, to, digit] : tail_.steps(form, fuller)) {
    kernel_.deposit(&block[to * fuller.digits->words()], &open[from * words],
                    fuller.digits->of(digit, mover), fuller.digits->words());
  }
}

Counts Sweeper::close(int layer, Blocks& reached) {
  const Side mover = layout_.mover(layer - 1);
  Counts counts;
  for (auto entry = reached.begin(); entry != reached.end();) {
    auto& [head, block] = *entry;
    scratch_.assign(block.size(), 0);
    goals_.at(static_cast<std::size_t>(mover)).mark(head, tail_.form(layer, head), scratch_);
    Word any = 0;
    for (std::size_t at = 0; at < block.size(); ++at) {
      scratch_[at] &= block[at];
      any |= block[at] ^= scratch_[at];
    }
    counts.won += kernel_.count(scratch_.data(), block.size());
    entry = any == 0 ? reached.erase(entry) : std::next(entry);
  }
  (layout_.rules().winner(mover) == Side::first ? counts.first : counts.second) = counts.won;
  return counts;
}

Block Sweeper::resolve(int layer, Stones head, const Block& open, const Results& next,
                       Counts& counts) {
  const Side mover = layout_.mover(layer);
  const Form form = tail_.form(layer, head);
  const std::size_t words = form.words();
  const Side other = mover == Side::first ? Side::second : Side::first;
  // The worst that can happen, until a move is better.
  const unsigned start = layer == layout_.cells() ? codes_.draw() : codes_.win(other, 1);
  Block best((planes_ * words) + 1);
  for (std::size_t plane = 0; plane < planes_; ++plane)
    std::fill_n(&best[plane * words], words, all_if(start, plane));

  if (layer < layout_.cells()) {
    for (Cells moves = layout_.playable(head.filled, first_cells(layout_.head())); moves != 0;
         moves &= moves - 1) {
      const Stones longer = head.with(std::countr_zero(moves), mover);
      weigh_head_move(layer, form, longer, next(longer), best);
    }
    weigh_tail_moves(layer, form, head, next(head), best);
  }
  for (std::size_t plane = 0; plane < planes_; ++plane) {
    for (std::size_t at = 0; at < words; ++at) best[(plane * words) + at] &= open[at];
  }
  count(best, counts);
  return best;
}

void Sweeper::weigh_head_move(int layer, const Form& form, Stones head, const Block* next,
                              Block& best) {
  if (next == nullptr) {
    weigh(layer, {}, best, 0, form.words());
    return;
  }
  pair_patterns(form, tail_.form(layer + 1, head), [&](std::size_t from, std::size_t to) {
    weigh(layer, {&(*next)[to], stride(*next)}, best, from, form.digits->words());
  });
}

void Sweeper::weigh_tail_moves(int layer, const Form& form, Stones head, const Block* next,
                               Block& best) {
  const Form fuller = tail_.form(layer + 1, head);
  if (fuller.words() == 0) return;
  const std::size_t words = form.digits->words();
  const std::size_t more = fuller.digits->words();
  scratch_.resize(planes_ * (words + 1));
  for (const auto& [from, to, digit] : tail_.steps(form, fuller)) {
    for (std::size_t plane = 0; next != nullptr && plane < planes_; ++plane) {
      kernel_.extract(&scratch_[plane * (words + 1)],
                      &(*next)[(plane * stride(*next)) + (to * more)],
                      fuller.digits->of(digit, layout_.mover(layer)), more);
    }
    weigh(layer, {next == nullptr ? nullptr : scratch_.data(), words + 1}, best, from * words,
          words);
  }
}

void Sweeper::weigh(int layer, Strip move, Block& best, std::size_t start,
                    std::size_t words) const {
  const Side mover = layout_.mover(layer);
  const bool misere = layout_.rules().misere;
  const unsigned won = codes_.win(layout_.rules().winner(mover), layer + 1);
  const std::size_t apart = stride(best);
  Word* const kept = &best[start];
  if (move.words == nullptr && misere) {
    const std::vector<Word> ended(words);
    weigh(layer, {ended.data(), 0}, best, start, words);
  } else if (move.words == nullptr) {
    for (std::size_t plane = 0; plane < planes_; ++plane)
      std::fill_n(kept + (plane * apart), words, all_if(won, plane));
  } else if (!codes_.exact()) {
    // A side's plane has the slots that it does not lose. Both are clear in code 0.
    const auto own = static_cast<std::size_t>(mover);
    const Word loses = misere ? ~Word{0} : 0;
    for (std::size_t at = 0; at < words; ++at) {
      const Word mine = move.words[(own * move.stride) + at];
      const Word holds = move.words[((1 - own) * move.stride) + at] | (loses & ~mine);
      kept[(own * apart) + at] |= mine | ~holds;
      kept[((1 - own) * apart) + at] &= holds;
    }
  } else {
    const Word flip = mover == Side::first ? 0 : ~Word{0};
    std::array<Word, kMostPlanes> code{};
    for (std::size_t at = 0; at < words; ++at) {
      Word open = 0;
      for (std::size_t plane = 0; plane < planes_; ++plane)
        open |= code[plane] = move.words[(plane * move.stride) + at];
      // The highest plane in which two codes differ tells which is greater.
      Word better = 0;
      for (std::size_t plane = 0; plane < planes_; ++plane) {
        code[plane] |= ~open & all_if(won, plane);
        const Word differs = code[plane] ^ kept[(plane * apart) + at];
        better = (better & ~differs) | ((code[plane] ^ flip) & differs);
      }
      for (std::size_t plane = 0; plane < planes_; ++plane) {
        Word& old = kept[(plane * apart) + at];
        old ^= (old ^ code[plane]) & better;
      }
    }
  }
}

void Sweeper::count(const Block& results, Counts& counts) {
  const std::size_t words = stride(results);
  scratch_.assign(3 * words, 0);
  for (std::size_t at = 0; at < words; ++at) {
    Word open = 0;
    Word decided = 0;
    Word above = 0;
    for (std::size_t plane = 0; plane < planes_; ++plane) {
      const Word bits = results[(plane * words) + at];
      const Word differs = bits ^ all_if(codes_.draw(), plane);
      open |= bits;
      decided |= differs;
      above = (above & ~differs) | (bits & differs);
    }
    const Word first = codes_.exact() ? above : decided & results[at];
    scratch_[at] = first;
    scratch_[words + at] = open & ~decided;
    scratch_[(2 * words) + at] = open & decided & ~first;
  }
  counts.first += kernel_.count(scratch_.data(), words);
  counts.draw += kernel_.count(&scratch_[words], words);
  counts.second += kernel_.count(&scratch_[2 * words], words);
}

Block Sweeper::condense(int layer, const Block& results) {
  if (codes_.exact()) return results;
  const std::size_t words = stride(results);
  const auto own = static_cast<std::size_t>(layout_.mover(layer));
  const Word* const others = &results[(1 - own) * words];
  Block condensed(others, others + words);
  condensed.resize(results.size());
  const std::size_t bits = kernel_.extract(&condensed[words], &results[own * words], others, words);
  condensed.resize(words + ((bits + 63) / 64) + 1);
  return condensed;
}

Block Sweeper::restore(int layer, Stones head, Block condensed) {
  if (codes_.exact()) return condensed;
  const Form form = tail_.form(layer, head);
  const std::size_t words = form.words();
  const auto own = static_cast<std::size_t>(layout_.mover(layer));
  Block results((2 * words) + 1);
  Word* const holds = &results[own * words];
  goals_.at(static_cast<std::size_t>(layout_.mover(layer - 1))).mark(head, form, {holds, words});
  for (std::size_t at = 0; at < words; ++at) holds[at] = ~(holds[at] | condensed[at]);
  kernel_.deposit(holds, &condensed[words], condensed.data(), words);
  std::copy_n(condensed.begin(), words, &results[(1 - own) * words]);
  return results;
}

Result Sweeper::read(Stones stones, const Block& condensed) {
  const int layer = std::popcount(stones.filled);
  const std::size_t words = tail_.form(layer, stones.within(first_cells(layout_.head()))).words();
  const std::size_t slot = tail_.slot(stones);
  const auto bit = [&](std::size_t at) {
    return static_cast<unsigned>(condensed.at(at / 64) >> (at % 64) & 1U);
  };
  if (codes_.exact()) {
    unsigned code = 0;
    for (std::size_t plane = 0; plane < planes_; ++plane)
      code |= bit((64 * plane * words) + slot) << plane;
    return codes_.result(code);
  }
  const Side mover = layout_.mover(layer);
  if (bit(slot) == 0) return {winner_for(mover)};
  const std::size_t before = kernel_.count(condensed.data(), slot / 64) +
                             std::popcount(condensed[slot / 64] & ((Word{1} << (slot % 64)) - 1));
  if (bit((64 * words) + before) != 0) return {Winner::draw};
  return {mover == Side::first ? Winner::second : Winner::first};
}

}  // namespace firstmove::retrograde
