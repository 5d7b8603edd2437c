#include "solver/games/hex/explain/pairing.h"

#include <algorithm>
#include <unordered_set>

namespace firstmove::hex {
namespace {

constexpr Cell kNoCell = -1;

/// Grows the opponent's chain from its first edge, a cell at a time. Some part of any chain is one
/// that never comes back beside itself, so the cells that a step passes over are out for good.
class BreachSearch {
 public:
  BreachSearch(const Rules& rules, const Board& board, const Pairing& pairing, StopToken stop)
      : rules_(rules),
        side_(other(pairing.owner)),
        stones_(board.of(side_)),
        partners_(rules.shape().cells(), kNoCell),
        stop_(stop) {
    for (const auto& [a, b] : pairing.pairs) {
      partners_[a] = b;
      partners_[b] = a;
    }
  }

  Breach run(const CellSet& usable) {
    const CellSet& edge = rules_.edge(side_, 0);
    if (grow(rules_.reach(edge, stones_), edge, usable)) return {Existence::found, chain_};
    return {interrupted_ ? Existence::unknown : Existence::none};
  }

 private:
  /// What is left of a search: the cells for the next step, and those for later ones.
  using Rest = std::pair<CellSet, CellSet>;
  struct RestHash {
    std::size_t operator()(const Rest& rest) const {
      return (3 * std::hash<CellSet>{}(rest.first)) + std::hash<CellSet>{}(rest.second);
    }
  };
  static constexpr std::size_t kMostRemembered = std::size_t{1} << 20U;

  /// `head` is the chain's last cell, with the stones joined to it.
  bool grow(const CellSet& head, const CellSet& edge, CellSet usable) {
    if ((head & rules_.edge(side_, 1)).any()) return true;
    if (++steps_ % 1024 == 0 && stop_.requested()) interrupted_ = true;
    if (interrupted_) return false;
    const CellSet beside = (rules_.around(head) | edge) & usable;
    usable &= ~beside;

    // A wave from the far edge finds the cells that still matter, and the nearest steps first.
    std::vector<Cell> steps;
    Rest rest;
    CellSet reached;
    for (CellSet wave = rules_.edge(side_, 1);;) {
      wave |= rules_.around(rules_.reach(wave, stones_));
      for (const Cell cell : cells_in(wave & beside & ~rest.first)) steps.push_back(cell);
      rest.first |= wave & beside;
      if ((wave & usable & ~reached).none()) break;
      reached |= wave & usable;
      wave = rules_.around(reached);
    }
    rest.second = reached;
    if (steps.empty() || failed_.contains(rest)) return false;

    for (const Cell cell : steps) {
      CellSet left = reached;
      if (partners_[cell] != kNoCell) left.reset(partners_[cell]);
      const CellSet step = CellSet{}.set(cell);
      chain_.push_back(cell);
      if (grow(rules_.reach(step, stones_ | step), {}, left)) return true;
      chain_.pop_back();
    }
    if (failed_.size() == kMostRemembered) failed_.clear();
    failed_.insert(rest);
    return false;
  }

  const Rules& rules_;
  Side side_;
  CellSet stones_;
  std::vector<Cell> partners_;
  StopToken stop_;
  std::vector<Cell> chain_;
  std::unordered_set<Rest, RestHash> failed_;
  Work steps_ = 0;
  bool interrupted_ = false;
};

/// A winning pairing must close each breach of a part of it, by a further pair inside the breach or
/// by opening there. So trying all the ways to close one, and going on from each, misses nothing.
class PairingSearch {
 public:
  PairingSearch(const Rules& rules, const Board& board, Side owner, const PairingScope& scope,
                StopToken stop)
      : rules_(rules),
        board_(board),
        scope_(scope),
        stop_(stop),
        pairing_{.owner = owner},
        free_(scope.cells),
        untried_(rules.shape().cells()) {
    for (const Cell cell : cells_in(free_)) {
      untried_[cell] = scope.neighbours_only ? rules.around(CellSet{}.set(cell)) : free_;
      untried_[cell][cell] = scope.openings[cell];
    }
  }

  FoundPairing run() {
    if (!extend({}, 0)) return {given_up_ ? Existence::unknown : Existence::none};
    for (std::size_t index = pairing_.pairs.size(); index-- > 0;) {
      Pairing fewer = pairing_;
      fewer.pairs.erase(fewer.pairs.begin() + static_cast<std::ptrdiff_t>(index));
      if (wins(rules_, board_, fewer, stop_)) pairing_ = fewer;
    }
    std::ranges::sort(pairing_.pairs);
    return {Existence::found, pairing_};
  }

 private:
  /// A pair, or a cell twice for an opening.
  using Choice = std::pair<Cell, Cell>;

  /// `open` lists those of the first `seen` known breaches that were open before the last choice.
  bool extend(std::vector<std::size_t> open, std::size_t seen) {
    given_up_ = given_up_ || ++tries_ > scope_.budget || stop_.requested();
    if (given_up_) return false;
    for (; seen < breaches_.size(); ++seen) open.push_back(seen);
    std::erase_if(open, [&](std::size_t index) { return is_closed(breaches_[index]); });
    if (open.empty()) {
      const Breach breach = find_breach(rules_, board_, pairing_, stop_);
      given_up_ = breach.existence == Existence::unknown;
      if (breach.existence != Existence::found) return !given_up_;
      breaches_.emplace_back();
      for (const Cell cell : breach.cells) breaches_.back().set(cell);
      open.push_back(seen++);
    }
    const std::size_t tightest = std::ranges::min(
        open, {}, [&](std::size_t index) { return (breaches_[index] & free_).count(); });
    const std::vector<Choice> choices = ways_to_close(breaches_[tightest]);
    for (const auto& [a, b] : choices) {
      free_.reset(a).reset(b);
      if (a == b) pairing_.opening = a;
      if (a != b) pairing_.pairs.emplace_back(a, b);
      if (extend(open, seen)) return true;
      a == b ? pairing_.opening.reset() : pairing_.pairs.pop_back();
      free_.set(a).set(b);
      untried_[a].reset(b);
    }
    for (const auto& [a, b] : choices) untried_[a].set(b);
    return false;
  }

  [[nodiscard]] bool is_closed(const CellSet& breach) const {
    return (pairing_.opening && breach[*pairing_.opening]) ||
           std::ranges::any_of(pairing_.pairs, [&](const Choice& pair) {
             return breach[pair.first] && breach[pair.second];
           });
  }

  /// Pairs of neighbours come first, as most pairs are.
  [[nodiscard]] std::vector<Choice> ways_to_close(const CellSet& breach) const {
    std::vector<Choice> choices;
    const std::vector<Cell> cells = cells_in(breach & free_);
    for (const Cell a : cells) {
      for (const Cell b : cells) {
        if ((a < b || (a == b && !pairing_.opening)) && untried_[a][b]) choices.emplace_back(a, b);
      }
    }
    const Shape shape = rules_.shape();
    std::ranges::stable_sort(choices, {}, [&](const Choice& choice) {
      const int x = shape.column(choice.first) - shape.column(choice.second);
      const int y = shape.row(choice.first) - shape.row(choice.second);
      return (x * x) + (x * y) + (y * y);
    });
    return choices;
  }

  const Rules& rules_;
  const Board& board_;
  const PairingScope& scope_;
  StopToken stop_;
  Pairing pairing_;
  CellSet free_;
  /// By cell: the partners that have not failed already, further up the search.
  std::vector<CellSet> untried_;
  std::vector<CellSet> breaches_;
  Work tries_ = 0;
  bool given_up_ = false;
};

}  // namespace

Pairing rest_of(const Rules& rules, const Board& board, const Pairing& whole) {
  const CellSet empty = rules.empty(board);
  Pairing rest{whole.owner, whole.opening};
  for (const auto& [a, b] : whole.pairs) {
    if (empty[a] && empty[b]) rest.pairs.emplace_back(a, b);
    const bool entered = empty[a] != empty[b] && board.of(other(rest.owner))[empty[a] ? b : a];
    if (entered && board.to_move == rest.owner && !rest.opening) rest.opening = empty[a] ? a : b;
  }
  return rest;
}

Pairing mirror_pairing(Shape shape) {
  Pairing pairing{shape.height < shape.width ? kBlack : kWhite};
  const int shorter = std::min(shape.width, shape.height);
  const auto cell = [&](int across, int along) {
    return pairing.owner == kBlack ? (across * shape.width) + along
                                   : (along * shape.width) + across;
  };
  for (int across = 0; across < shorter; ++across) {
    for (int along = 0; across + along < shorter; ++along) {
      pairing.pairs.emplace_back(cell(across, along), cell(shorter - 1 - along, shorter - across));
    }
  }
  return pairing;
}

Breach find_breach(const Rules& rules, const Board& board, const Pairing& pairing, StopToken stop) {
  CellSet usable = rules.empty(board);
  if (pairing.opening) usable.reset(*pairing.opening);
  return BreachSearch(rules, board, pairing, stop).run(usable);
}

FoundPairing find_pairing(const Rules& rules, const Board& board, Side owner,
                          const PairingScope& scope, StopToken stop) {
  return PairingSearch(rules, board, owner, scope, stop).run();
}

}  // namespace firstmove::hex
