#include "solver/games/hex/kernel/kernel.h"

#include "solver/games/hex/kernel/expand.h"
#include "solver/games/hex/kernel/rate.h"

namespace firstmove::hex::FIRSTMOVE_ISA {
namespace {

template <class B>
Image<B> image(const Geometry<B>& g, const State<B>& state) {
  Filling<B> filling = unfilled(g, state.stones);
  fill_by_rings(g, filling);
  return image_of(g, filling, state.mover);
}

template <class B>
void expand(const Geometry<B>& g, const State<B>& state, Node<B>& node, bool win_only) {
  const auto judge = [&](const auto& /*field*/, const auto& description, auto& ratings) {
    return rate(*g.weights, description, ratings);
  };
  analyse(g, state, node, judge, win_only);
}

}  // namespace

template <class B>
Kernel<B> kernel() {
  return {image<B>, expand<B>, absorb<B>, carrier<B>};
}

template Kernel<OneWord> kernel();
template Kernel<TwoWords> kernel();
// Boards this large are only ever solved near their end, and this takes long to compile.
#ifndef __AVX2__
template Kernel<SixWords> kernel();
#endif

}  // namespace firstmove::hex::FIRSTMOVE_ISA
