#include "solver/retrograde/sweeper.h"

#include <algorithm>
#include <bit>
#include <memory_resource>
#include <ranges>

#include "solver/core/error.h"

namespace firstmove::retrograde {
namespace {

/// A bit for each layer.
using Layers = std::uint64_t;

constexpr std::size_t kHeaderWords = 4;
constexpr std::array kSides{Side::first, Side::second};

bool has(Layers layers, int layer) { return layer >= 0 && (layers >> layer & 1U) != 0; }

std::size_t index_of(Side side) { return static_cast<std::size_t>(side); }

[[noreturn]] void reject() {
  throw SystemError("two sectors of a table do not fit together, which means a bug or bad memory");
}

/// One stack's part of a border. `words` has a spare word after its end.
struct Entry {
  Stones head;
  Layers layers = 0;
  std::span<const Word> words;
};

std::vector<Entry> entries_in(std::span<const Word> border) {
  std::vector<Entry> entries;
  while (!border.empty()) {
    if (border.size() <= kHeaderWords || border.size() - kHeaderWords <= border[3]) reject();
    entries.push_back({{border[0], border[1]}, border[2], border.subspan(kHeaderWords, border[3])});
    border = border.subspan(kHeaderWords + border[3] + 1);
  }
  return entries;
}

void add_to(Border& border, const Entry& entry) {
  border.insert(border.end(),
                {entry.head.filled, entry.head.first, entry.layers, entry.words.size()});
  border.insert(border.end(), entry.words.begin(), entry.words.end());
  border.push_back(0);
}

}  // namespace

Kernel kernel_for([[maybe_unused]] Isa isa) {
#ifdef __x86_64__
  if (isa != Isa::baseline) return avx2::kernel();
#endif
  return baseline::kernel();
}

std::vector<Stones> sectors_after(const Layout& layout, Stones sector, Side side) {
  std::vector<Stones> sectors;
  for (Cells moves = layout.playable(sector.filled, first_cells(layout.sector_cells())); moves != 0;
       moves &= moves - 1)
    sectors.push_back(sector.with(std::countr_zero(moves), side));
  return sectors;
}

struct Sweeper::Stack {
  /// A move into this stack's head.
  struct Parent {
    Entry open;
    const Shape* shape = nullptr;
    /// Null if it is in another sector.
    Stack* stack = nullptr;
    /// Goes up through the open planes in the forward sweep, and down again in the backward sweep.
    const Word* cursor = open.words.data();
  };

  /// What is left of the answer to one move out of this stack's head.
  struct Answer {
    Side mover;
    std::span<const Word> unread;
  };

  const Shape* shape = nullptr;
  std::vector<Parent> parents;
  /// By the side to move: the layers with open slots, and their planes.
  std::array<Layers, 2> layers{};
  std::array<std::span<const Word>, 2> open;
  std::size_t moves = 0;
  std::vector<Answer> answers;
};

/// The state of the work on one sector.
class Sweeper::Sweep {
 public:
  Sweep(Sweeper& sweeper, Stones sector, const Borders& seeds, std::span<Counts> counts)
      : sweeper_(sweeper),
        layout_(sweeper.layout_),
        kernel_(sweeper.kernel_),
        minimax_(sweeper.minimax_),
        work_(sweeper.work_),
        sector_(sector),
        counts_(counts),
        stacks_(layout_.head() + 1) {
    for (int layer = 0; layer <= layout_.cells(); ++layer) movers_.push_back(layout_.mover(layer));
    if (sector.filled == 0) stacks_[0].try_emplace({});
    for (const auto& [from, border] : seeds) {
      for (const Entry& open : entries_in(border)) {
        const Stones head{open.head.filled | sector.filled, open.head.first | sector.first};
        stacks_[std::popcount(head.filled)][head].parents.push_back(
            {open, &sweeper.tail_.shape(open.head)});
      }
    }
  }

  std::array<Border, 2> seed() {
    std::array<Border, 2> seeds;
    for (auto& level : stacks_) {
      for (auto& [head, stack] : level) {
        reach(head, stack);
        pass_on(head, stack);
        for (std::size_t side = 0; side < seeds.size(); ++side) {
          if (stack.layers[side] != 0)
            add_to(seeds[side], {head, stack.layers[side], stack.open[side]});
        }
      }
    }
    return seeds;
  }

  Borders solve(const Borders& answers, const Keep& keep) {
    // A full head has no move to wait for, so its stack goes backwards while it is in the cache.
    for (auto& level : stacks_ | std::views::take(layout_.head())) {
      for (auto& [head, stack] : level) {
        reach(head, stack);
        pass_on(head, stack);
      }
    }
    take_answers(answers);
    for (auto& level : stacks_ | std::views::reverse) {
      for (auto& [head, stack] : level) {
        if (&level == &stacks_.back()) reach(head, stack);
        resolve(head, stack, keep);
      }
    }
    return std::move(sent_);
  }

 private:
  /// A copy that lasts as long as this sweep, with a spare word after its end.
  std::span<const Word> hold(std::span<const Word> words) {
    Word* const copy = std::pmr::polymorphic_allocator<Word>(&held_).allocate(words.size() + 1);
    *std::ranges::copy(words, copy).out = 0;
    return {copy, words.size()};
  }

  /// Finds a stack's open slots, and counts its finished games. The planes stay in a workspace.
  void reach(Stones head, Stack& stack) {
    const Shape& shape = *(stack.shape = &sweeper_.tail_.shape(head));
    for (const Side side : kSides) {
      room_for(work_.open[index_of(side)], shape.words);
      sweeper_.goals_[index_of(side)].focus(head, shape.tail);
    }
    Layers seeded = head.filled == 0 ? 1 : 0;
    for (const Stack::Parent& parent : stack.parents) seeded |= parent.open.layers << 1U;

    const Word* before = nullptr;
    for (int layer = shape.lowest; layer <= shape.highest; ++layer) {
      if (before == nullptr && !has(seeded, layer)) continue;
      const std::size_t side = index_of(movers_[layer]);
      const std::size_t start = stack.open[side].size();
      Word* const reached = work_.open[side].data() + start;
      before = reach_block(stack, layer, before, reached) ? reached : nullptr;
      if (before == nullptr) continue;
      stack.layers[side] |= Layers{1} << layer;
      stack.open[side] = {work_.open[side].data(), start + shape.at(layer).words()};
    }
  }

  /// `before` is the stack's block in the layer before, if that has open slots. Returns whether
  /// this block has any.
  bool reach_block(Stack& stack, int layer, const Word* before, Word* reached) {
    if (layer == 0) {
      *reached = 1;
      return true;
    }
    const Form& form = stack.shape->at(layer);
    const Side mover = movers_[layer - 1];
    std::fill_n(reached, form.words(), 0);
    for (Stack::Parent& parent : stack.parents) {
      if (!has(parent.open.layers, layer - 1)) continue;
      const Form& shorter = parent.shape->at(layer - 1);
      kernel_.add_runs(reached, parent.cursor, form.runs_of(shorter));
      parent.cursor += shorter.words();
    }
    if (before != nullptr) {
      form.each_move_from(stack.shape->at(layer - 1), mover,
                          [&](const TailMoves& moves) { kernel_.advance(reached, before, moves); });
    }
    Word* const won = room_for(work_.won, form.words() + kSlack);
    sweeper_.goals_[index_of(mover)].mark(form, won);
    std::uint64_t ended = 0;
    const bool any = kernel_.close(reached, won, form.words(), ended);
    Counts& counts = counts_[layer];
    counts.won += ended;
    (layout_.rules().winner(mover) == Side::first ? counts.first : counts.second) += ended;
    return any;
  }

  /// Makes a stack a parent of the stacks that its moves in the head lead to.
  void pass_on(Stones head, Stack& stack) {
    const Cells playable = layout_.playable(head.filled, first_cells(layout_.head()));
    for (const Side side : kSides) {
      std::span<const Word>& planes = stack.open[index_of(side)];
      if (planes.empty()) continue;
      planes = hold(planes);
      const Entry open{head, stack.layers[index_of(side)], planes};
      for (Cells moves = playable; moves != 0; moves &= moves - 1) {
        const Stones child = head.with(std::countr_zero(moves), side);
        ++stack.moves;
        if (layout_.sector_of(child) == sector_) {
          stacks_[std::popcount(child.filled)][child].parents.push_back(
              {open, stack.shape, &stack});
        }
      }
    }
  }

  void take_answers(const Borders& answers) {
    for (const auto& [from, border] : answers) {
      const Side mover = side_between(sector_, from);
      for (const Entry& answer : entries_in(border)) {
        auto& level = stacks_[std::popcount(answer.head.filled)];
        const auto found = level.find(answer.head);
        if (found == level.end() || found->second.layers[index_of(mover)] != answer.layers)
          reject();
        found->second.answers.push_back({mover, answer.words});
      }
    }
  }

  /// Finds a stack's results, and answers its parents.
  void resolve(Stones head, Stack& stack, const Keep& keep) {
    // A move that was left out would make a result too bad for the mover.
    if (stack.answers.size() != stack.moves) reject();
    if (work_.answers.size() < stack.parents.size()) work_.answers.resize(stack.parents.size());
    const bool kept = layout_.keeps(head);
    const Layers layers = stack.layers[0] | stack.layers[1];
    Layers needed = layers | layers << 1U;
    for (const Stack::Parent& parent : stack.parents) needed |= parent.open.layers << 1U;

    for (int layer = stack.shape->highest; layer >= stack.shape->lowest; --layer) {
      if (!has(needed, layer)) continue;
      if (has(layers, layer)) {
        resolve_block(stack, layer);
        if (kept) keep(layer, head, minimax_.condense());
      } else {
        minimax_.skip(layer, stack.shape->at(layer));
      }
      for (std::size_t at = 0; at < stack.parents.size(); ++at) {
        Stack::Parent& parent = stack.parents[at];
        if (!has(parent.open.layers, layer - 1)) continue;
        const Form& shorter = parent.shape->at(layer - 1);
        parent.cursor -= shorter.words();
        minimax_.answer(shorter, parent.cursor, work_.answers[at]);
      }
    }

    for (std::size_t at = 0; const Stack::Parent& parent : stack.parents) {
      std::vector<Word>& answer = work_.answers[at++];
      if (parent.stack != nullptr) {
        parent.stack->answers.push_back({side_between(parent.open.head, head), hold(answer)});
      } else {
        add_to(sent_[layout_.sector_of(parent.open.head)],
               {parent.open.head, parent.open.layers, answer});
      }
      answer.clear();
    }
  }

  /// Takes the layer off the stack's open planes and answers.
  void resolve_block(Stack& stack, int layer) {
    const Form& form = stack.shape->at(layer);
    std::span<const Word>& planes = stack.open[index_of(movers_[layer])];
    const Word* const open = planes.last(form.words()).data();
    planes = planes.first(planes.size() - form.words());

    minimax_.begin(layer, form);
    for (Stack::Answer& answer : stack.answers) {
      if (answer.mover == movers_[layer])
        answer.unread = minimax_.weigh_answer(answer.unread, open);
    }
    if (layer < stack.shape->highest) minimax_.weigh_tail_moves();
    minimax_.finish(open, counts_[layer]);
  }

  Sweeper& sweeper_;
  const Layout& layout_;
  const Kernel& kernel_;
  Minimax& minimax_;
  Workspaces& work_;
  Stones sector_;
  std::span<Counts> counts_;
  std::vector<Side> movers_;
  std::pmr::monotonic_buffer_resource held_;
  /// By the number of stones in the head, and by head.
  std::vector<std::map<Stones, Stack>> stacks_;
  Borders sent_;
};

Sweeper::Sweeper(const Layout& layout, Precision precision, Isa isa)
    : layout_(layout),
      kernel_(kernel_for(isa)),
      tail_(layout),
      minimax_(layout, precision, kernel_),
      goals_{WinCondition(layout, Side::first, kernel_),
             WinCondition(layout, Side::second, kernel_)} {}

std::array<Border, 2> Sweeper::seed(Stones sector, const Borders& seeds) {
  std::vector<Counts> unused(layout_.cells() + 1);
  return Sweep(*this, sector, seeds, unused).seed();
}

Borders Sweeper::solve(Stones sector, const Borders& seeds, const Borders& answers,
                       std::span<Counts> counts, const Keep& keep) {
  return Sweep(*this, sector, seeds, counts).solve(answers, keep);
}

Result Sweeper::read(Stones stones, const Block& condensed) {
  const int layer = std::popcount(stones.filled);
  const Form form = tail_.form(layer, stones.within(first_cells(layout_.head())));
  return minimax_.read(layer, condensed, form.words(), tail_.slot(stones));
}

}  // namespace firstmove::retrograde
