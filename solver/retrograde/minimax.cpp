#include "solver/retrograde/minimax.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace firstmove::retrograde {
namespace {

constexpr std::size_t kMostPlanes = 8;

Word all_if(unsigned code, std::size_t plane) { return -Word{code >> plane & 1U}; }

}  // namespace

Minimax::Minimax(const Layout& layout, Precision precision, Kernel kernel)
    : layout_(layout),
      codes_{precision, layout.cells()},
      planes_(codes_.planes()),
      kernel_(kernel) {}

void Minimax::begin(int layer, const Form& form) {
  layer_ = layer;
  mover_ = layout_.mover(layer);
  fuller_ = std::exchange(form_, form);
  // A full board is drawn. Elsewhere, this is the worst that can happen, until a move is better.
  const bool full = layer == layout_.cells();
  unsigned start = full ? 1 : 0;
  if (codes_.exact())
    start =
        full ? codes_.draw() : codes_.win(mover_ == Side::first ? Side::second : Side::first, 1);
  best_.assign(planes_ * form.words(), 0);
  for (; start != 0; start &= start - 1)
    std::fill_n(&best_[std::countr_zero(start) * form.words()], form.words(), ~Word{0});
}

std::span<const Word> Minimax::weigh_answer(std::span<const Word> answer, const Word* open) {
  const std::size_t words = form_.words();
  Word* const move = room_for(scratch_, (planes_ + 1) * words);
  const auto unpack = [&](Word* plane, const Word* slots) {
    answer = answer.subspan((kernel_.deposit(plane, answer.data(), slots, words) + 63) / 64);
  };
  if (codes_.exact()) {
    for (std::size_t plane = 0; plane < planes_; ++plane) unpack(move + (plane * words), open);
    weigh_exact(move, 0, words);
    return answer;
  }
  Word* const wins = move + words;
  Word* const others = wins + words;
  unpack(wins, open);
  kernel_.subtract(others, open, wins, words);
  unpack(move, others);
  kernel_.add_runs(best_.data(), move, whole_run(2 * words));
  kernel_.add_runs(best_.data(), wins, whole_run(words));
  return answer;
}

void Minimax::weigh_tail_moves() {
  const std::size_t words = form_.digits->words();
  fuller_.each_move_from(form_, mover_, [&](const TailMoves& moves) {
    if (!codes_.exact()) {
      // The best of several moves is the OR of what each gives.
      kernel_.retreat(best_.data(), form_.words(), offers_.data(), fuller_.words(), 2, moves);
      return;
    }
    for (const Step& step : std::span(moves.steps, moves.step_count)) {
      const Step to_scratch{0, step.to};
      TailMoves move = moves;
      move.steps = &to_scratch;
      move.step_count = 1;
      Word* const codes = room_for(scratch_, planes_ * words);
      std::fill_n(codes, planes_ * words, 0);
      kernel_.retreat(codes, words, offers_.data(), fuller_.words(), planes_, move);
      weigh_exact(codes, step.from * words, words);
    }
  });
}

void Minimax::weigh_exact(const Word* move, std::size_t start, std::size_t words) {
  const unsigned ended = codes_.win(layout_.rules().winner(mover_), layer_ + 1);
  const Word flip = mover_ == Side::first ? 0 : ~Word{0};
  const std::size_t planes = planes_;
  const std::size_t apart = form_.words();
  Word* const kept = &best_[start];
  std::array<Word, kMostPlanes> code{};
  for (std::size_t at = 0; at < words; ++at) {
    Word open = 0;
    for (std::size_t plane = 0; plane < planes; ++plane)
      open |= code[plane] = move[(plane * words) + at];
    // The highest plane in which two codes differ tells which is greater.
    Word better = 0;
    for (std::size_t plane = 0; plane < planes; ++plane) {
      code[plane] |= ~open & all_if(ended, plane);
      const Word differs = code[plane] ^ kept[(plane * apart) + at];
      better = (better & ~differs) | ((code[plane] ^ flip) & differs);
    }
    for (std::size_t plane = 0; plane < planes; ++plane) {
      Word& old = kept[(plane * apart) + at];
      old ^= (old ^ code[plane]) & better;
    }
  }
}

void Minimax::finish(const Word* open, Counts& counts) {
  if (codes_.exact()) {
    finish_exact(open, counts);
    return;
  }
  const Tally tally = kernel_.settle(room_for(results_, 2 * form_.words()), best_.data(), open,
                                     form_.words(), static_cast<std::size_t>(mover_));
  (mover_ == Side::first ? counts.first : counts.second) += tally.wins;
  (mover_ == Side::first ? counts.second : counts.first) += tally.losses;
  counts.draw += tally.draws;
  offer();
}

void Minimax::skip(int layer, const Form& form) {
  layer_ = layer;
  form_ = form;
  const std::size_t size = planes_ * form.words();
  std::fill_n(room_for(codes_.exact() ? offers_ : results_, size), size, 0);
  if (!codes_.exact()) offer();
}

void Minimax::offer() {
  if (layer_ == 0) return;
  kernel_.offer(room_for(offers_, 2 * form_.words()), results_.data(), form_.words(),
                static_cast<std::size_t>(layout_.mover(layer_ - 1)), layout_.rules().misere);
}

void Minimax::answer(const Form& shorter, const Word* open, std::vector<Word>& answer) {
  const std::size_t words = shorter.words();
  const Runs runs = form_.runs_of(shorter);
  Word* const picked = room_for(scratch_, (3 * words) + 1);
  Word* const others = picked + words;
  Word* const packed = others + words;
  const auto pack = [&](std::size_t plane, const Word* slots) {
    kernel_.pick_runs(picked, &offers_[plane * form_.words()], runs);
    const std::size_t bits = kernel_.extract(packed, picked, slots, words);
    answer.insert(answer.end(), packed, packed + ((bits + 63) / 64));
  };
  if (codes_.exact()) {
    for (std::size_t plane = 0; plane < planes_; ++plane) pack(plane, open);
    return;
  }
  pack(1, open);
  kernel_.subtract(others, open, picked, words);
  pack(0, others);
}

void Minimax::finish_exact(const Word* open, Counts& counts) {
  const std::size_t words = form_.words();
  Word* const results = room_for(offers_, planes_ * words);
  room_for(scratch_, 3 * words);
  for (std::size_t at = 0; at < words; ++at) {
    Word decided = 0;
    Word above = 0;
    for (std::size_t plane = 0; plane < planes_; ++plane) {
      const Word bits = results[(plane * words) + at] = best_[(plane * words) + at] & open[at];
      const Word differs = bits ^ all_if(codes_.draw(), plane);
      decided |= differs;
      above = (above & ~differs) | (bits & differs);
    }
    scratch_[at] = above;
    scratch_[words + at] = open[at] & ~decided;
    scratch_[(2 * words) + at] = open[at] & decided & ~above;
  }
  counts.first += kernel_.count(scratch_.data(), words);
  counts.draw += kernel_.count(&scratch_[words], words);
  counts.second += kernel_.count(&scratch_[2 * words], words);
}

std::span<const Word> Minimax::condense() {
  const std::size_t words = form_.words();
  if (codes_.exact()) return {offers_.data(), planes_ * words};
  const Word* const results = results_.data();
  const auto own = static_cast<std::size_t>(mover_);
  const Word* const others = results + ((1 - own) * words);
  room_for(scratch_, (2 * words) + 1);
  std::copy_n(others, words, scratch_.begin());
  const std::size_t bits =
      kernel_.extract(&scratch_[words], results + (own * words), others, words);
  return {scratch_.data(), words + ((bits + 63) / 64)};
}

Result Minimax::read(int layer, const Block& condensed, std::size_t words, std::size_t slot) const {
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
