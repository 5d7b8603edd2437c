#include "solver/games/connect4/kernel/kernel.h"

#include "solver/games/connect4/kernel/expand.h"
#include "solver/games/connect4/kernel/order.h"
#include "solver/games/connect4/kernel/singles.h"

namespace firstmove::connect4::FIRSTMOVE_ISA {
namespace {

template <class C>
[[gnu::flatten]] void prepare(const Geometry<C>& g, State<C>& state) {
  const Grid<C> grid(g);
  Boards<C> stones = spread(state.mover);
  set_lane(stones, 1, state.mover ^ state.filled);
  const Boards<C> threats = grid.threats(stones, spread(g.board & ~state.filled));
  state.mover_threats = lane(threats, 0);
  state.waiter_threats = lane(threats, 1);
}

template <class C>
[[gnu::flatten]] typename C::Bits key(const Geometry<C>& g, const State<C>& state) {
  const Grid<C> grid(g);
  const Folding<C> folding = fold(grid, spread(state.mover ^ state.filled), spread(state.filled),
                                  spread(state.mover_threats & state.waiter_threats), state.ply);
  return lane(folding.key, 0);
}

}  // namespace

template <class C>
Kernel<C> kernel() {
  return {prepare<C>, key<C>, expand<C>, order<C>, attains<C>, describe<C>, follows<C>};
}

template Kernel<ByteColumns> kernel();
template Kernel<OneWord> kernel();
template Kernel<TwoWords> kernel();
template Kernel<AnyLine> kernel();

}  // namespace firstmove::connect4::FIRSTMOVE_ISA
