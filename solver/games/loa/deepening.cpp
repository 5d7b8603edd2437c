#include "solver/games/loa/deepening.h"

#include <algorithm>

#include "solver/games/loa/order.h"

namespace firstmove::loa {
namespace {

constexpr Work kPollInterval = 256;
/// Threads keep out of each other's way from this many plies on.
constexpr Plies kSharedFrom = 7;

/// A position has one entry for its wins and one for its losses. The second kind of key has words
/// that overlap, which the pieces of two sides never do.
search::Key<2> key_of(Pieces pieces, Plies plies) {
  return {plies % 2 == 1 ? pieces.own : ~pieces.own, pieces.other};
}

}  // namespace

/// As a value of the table it is `[rank 6] [beyond 7] [within 7] [move 12]`.
struct Deepening::Entry {
  /// The win or loss takes more plies than `beyond`, and no more than `within` unless that is zero.
  Plies beyond = 0;
  Plies within = 0;
  /// It wins `within`, or holds out `beyond`.
  Move move = kPass;

  static Entry from(std::uint32_t value) {
    return {static_cast<Plies>((value >> 19U) & 127U), static_cast<Plies>((value >> 12U) & 127U),
            Move{value & 4095U}};
  }

  [[nodiscard]] std::uint32_t value() const {
    const auto rank = static_cast<std::uint32_t>(std::max(beyond, within) / 2);
    return rank << 26U | static_cast<std::uint32_t>(beyond) << 19U |
           static_cast<std::uint32_t>(within) << 12U | static_cast<std::uint32_t>(move);
  }

  [[nodiscard]] bool ends_within(Plies plies) const { return within != 0 && within <= plies; }
};

Deepening::Entry Deepening::find(Pieces pieces, Plies plies) const {
  return Entry::from(horizons_.table.current().get(key_of(pieces, plies)));
}

void Deepening::keep(Pieces pieces, Plies plies, bool ends, Move move) const {
  if (spent_) return;
  horizons_.table.current().update(key_of(pieces, plies), [&](std::uint32_t old) {
    Entry entry = Entry::from(old);
    if (ends ? entry.ends_within(plies) : entry.beyond >= plies) return old;
    (ends ? entry.within : entry.beyond) = plies;
    if (ends == (plies % 2 == 1)) entry.move = move;
    return entry.value();
  });
}

void Deepening::count_node() {
  if (++work_ % kPollInterval != 0) return;
  horizons_.table.note(kPollInterval / 8);
  horizons_.table.copy_some();
  spent_ = spent_ || work_ >= limits_.budget || limits_.stop.requested();
}

std::optional<Move> Deepening::win(Pieces pieces, Plies plies) {
  count_node();
  if (const auto move = rules_.winning_move(pieces); move || plies == 1) return move;
  const Entry known = find(pieces, plies);
  if (known.ends_within(plies)) return known.move;
  // The shorter searches cost little, and spare the long one wherever there is a quick win.
  for (Plies next = std::max(known.beyond, 1) + 2; next <= plies && !spent_; next += 2) {
    const std::optional<Move> move = search_win(pieces, next);
    keep(pieces, next, move.has_value(), move.value_or(kPass));
    if (move) return move;
  }
  return std::nullopt;
}

/// No move wins at once, so only a capture can end the game, and not in the mover's favour.
bool Deepening::wins_by(Pieces pieces, Move move, Plies plies) {
  const Pieces child = after(pieces, move);
  if (child.own != pieces.other && rules_.outcome(child)) return false;
  return !defence(child, plies - 1);
}

std::optional<Move> Deepening::search_win(Pieces pieces, Plies plies) {
  const MoveList moves = plies == 3 ? rules_.moves(pieces) : ordered_moves(rules_, pieces);
  const bool sharing = horizons_.shared && plies >= kSharedFrom;
  MoveList put_off;
  for (const Move move : moves) {
    const auto mark = sharing ? search::hash_of(key_of(after(pieces, move), 0)) : 0;
    if (sharing && horizons_.busy.contains(mark)) {
      put_off.add(move);
      continue;
    }
    if (sharing) horizons_.busy.add(mark);
    const bool wins = wins_by(pieces, move, plies);
    if (sharing) horizons_.busy.remove(mark);
    if (wins || spent_) return move;
  }
  for (const Move move : put_off) {
    if (wins_by(pieces, move, plies) || spent_) return move;
  }
  return std::nullopt;
}

bool Deepening::holds(Pieces pieces, Move move, Plies plies) {
  const Pieces child = after(pieces, move);
  if (const auto end = rules_.outcome(child)) return *end != kWin;
  return !win(child, plies - 1);
}

/// Nearly always the first move will do, so the others are not listed.
std::optional<Move> Deepening::last_defence(Pieces pieces) {
  const int from = std::countr_zero(pieces.own);
  if (const Squares quiet = rules_.targets(pieces, from) & ~pieces.other; quiet != 0) {
    // Such a move cannot connect the other side. If it connects the mover, it holds all the more.
    const Move move = move_of(from, std::countr_zero(quiet));
    if (!rules_.winning_move(after(pieces, move))) return move;
  }
  for (const Move move : rules_.moves(pieces)) {
    if (holds(pieces, move, 2)) return move;
  }
  return std::nullopt;
}

std::optional<Move> Deepening::defence(Pieces pieces, Plies plies) {
  count_node();
  if (plies == 2) return last_defence(pieces);
  const Entry known = find(pieces, plies);
  if (known.beyond >= plies) return known.move;
  if (known.ends_within(plies)) return std::nullopt;
  std::optional<Move> found = rules_.winning_move(pieces);
  if (found) return found;
  if (known.beyond != 0 && holds(pieces, known.move, plies)) {
    found = known.move;
  } else {
    for (const Move move : ordered_moves(rules_, pieces)) {
      if (!spent_ && !holds(pieces, move, plies)) continue;
      found = move;
      break;
    }
  }
  keep(pieces, plies, !found, found.value_or(kPass));
  return found;
}

}  // namespace firstmove::loa
