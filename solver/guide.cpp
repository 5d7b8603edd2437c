#include "solver/guide.h"

namespace firstmove {

Guide joined(const Guide* start, std::span<const GuidePtr> trained) {
  Guide mean(trained.front()->weights().size());
  const Work before = start == nullptr ? 0 : start->work;
  mean.work = before;
  const float share = 1 / static_cast<float>(trained.size());
  for (const GuidePtr& each : trained) {
    mean.work += each->work - before;
    for (std::size_t at = 0; const float weight : each->weights())
      mean.weights()[at++] += share * weight;
  }
  return mean;
}

}  // namespace firstmove
