#include "solver/retrograde/layer.h"

#include <algorithm>
#include <limits>

#include "solver/core/error.h"

namespace firstmove::retrograde {
namespace {

double choices(int from, int count) {
  double ways = 1;
  for (int taken = 0; taken < count; ++taken) ways = ways * (from - taken) / (taken + 1);
  return ways;
}

}  // namespace

std::vector<Force> forces_from(const Material& material, Force root) {
  std::vector<Force> forces;
  for (int more = material.fewest(); more <= std::max(root.own, root.other); ++more) {
    for (int less = material.fewest(); less <= std::min({more, root.own, root.other}); ++less) {
      forces.push_back({more, less});
      if (less != more) forces.push_back({less, more});
    }
  }
  return forces;
}

double positions_with(const Material& material, Force force) {
  const int squares = std::popcount(material.board());
  return choices(squares, force.own) * choices(squares - force.own, force.other);
}

Ranking::Ranking(Squares squares) {
  for (std::uint8_t number = 0; squares != 0; squares &= squares - 1, ++number) {
    squares_[number] = static_cast<std::uint8_t>(std::countr_zero(squares));
    numbers_[squares_[number]] = number;
  }
}

std::vector<Squares> patterns_of(int among, int count) {
  std::vector<Squares> patterns(kChoices.at(count).at(among));
  Squares next = (Squares{1} << count) - 1;
  for (Squares& pattern : patterns) {
    pattern = next;
    // The top bit of the lowest run moves up by one, and the rest of the run drops to the bottom.
    const Squares carried = pattern + (pattern & -pattern);
    next = carried | ((pattern ^ carried) >> 2U >> std::countr_zero(pattern));
  }
  return patterns;
}

bool Layer::fits(const Material& material, Force force) {
  // Rows that are their own images make a layer larger than its share. This leaves room for them.
  constexpr double kRoom = 1.5;
  const double slots =
      positions_with(material, force) / static_cast<double>(material.symmetries().size());
  return kRoom * slots < std::numeric_limits<Slot>::max();
}

Layer::Layer(const Material& material, Force force)
    : force_(force),
      mappings_(material.symmetries()),
      board_(material.board()),
      width_(kChoices.at(force.other).at(std::popcount(material.board()) - force.own)) {
  const std::vector<Squares> patterns = patterns_of(std::popcount(material.board()), force.own);
  homes_.resize(patterns.size());
  for (std::size_t rank = 0; rank < patterns.size(); ++rank) {
    if (homes_[rank].symmetries != 0) continue;
    const Squares least = board_.spread(patterns[rank]);
    for (const Material::Mapping& away : mappings_) {
      const Squares image = mapped(least, away);
      Home& home = homes_[board_.rank(image)];
      home.row = static_cast<std::uint32_t>(rows_.size());
      for (std::size_t back = 0; back < mappings_.size(); ++back) {
        if (mapped(image, mappings_[back]) == least) home.symmetries |= 1U << back;
      }
    }
    rows_.push_back(least);
  }
  if (slots() > std::numeric_limits<Slot>::max())
    throw SystemError("a layer has too many positions to number");
}

Slot Layer::slot(Home home, Squares other) const {
  const Squares taken = rows_[home.row];
  Slot slot = home.row * width_;
  std::size_t k = 1;
  for (Squares rest = mapped(other, mapping(home)); rest != 0; rest &= rest - 1) {
    const int passed = std::popcount(taken & ((rest & -rest) - 1));
    slot += kChoices[k++][board_.number(std::countr_zero(rest)) - passed];
  }
  return slot;
}

}  // namespace firstmove::retrograde
