// The vector code of the network in network.h.
#include "solver/guide/arithmetic.h"
#include "solver/guide/network.h"

namespace firstmove::guide::FIRSTMOVE_ISA {
namespace {

#if defined(__AVX512F__)
constexpr int kLanes = 16;
#elif defined(__AVX2__)
constexpr int kLanes = 8;
#else
constexpr int kLanes = 4;
#endif

using Vector [[gnu::vector_size(4 * kLanes), gnu::may_alias]] = float;
using Four [[gnu::vector_size(16), gnu::may_alias]] = float;

/// Numbers in registers.
template <int kCount>
struct Numbers {
  static constexpr int kParts = kCount / kLanes;
  Vector parts[kParts];  // NOLINT(modernize-avoid-c-arrays): a template would drop the attribute.

  static const Numbers& at(const void* floats) { return *static_cast<const Numbers*>(floats); }
  static Numbers& at(void* floats) { return *static_cast<Numbers*>(floats); }

  template <class Visit>
  static void each(const Visit& visit) {
#pragma GCC unroll 64
    for (int part = 0; part < kParts; ++part) visit(part);
  }
  void set(const Numbers& other) {
    each([&](int part) { parts[part] = other.parts[part]; });
  }
  void add(const Numbers& other) {
    each([&](int part) { parts[part] += other.parts[part]; });
  }
  void subtract(const Numbers& other) {
    each([&](int part) { parts[part] -= other.parts[part]; });
  }
  void add(const Numbers& other, float factor) {
    each([&](int part) { parts[part] += factor * other.parts[part]; });
  }
};

using Sums = Numbers<kWidth>;
using Active = Numbers<kActive>;
using Units = Numbers<kHeadWidth>;

/// Four parts of a dot product. It goes through sixteen, whatever the width of a vector.
template <int kCount>
Four dot(const Numbers<kCount>& a, const Numbers<kCount>& b) {
  constexpr int kParts = Numbers<16>::kParts;
  Numbers<16> sums;
  a.each([&](int part) {
    const Vector product = a.parts[part] * b.parts[part];
    sums.parts[part % kParts] = part < kParts ? product : sums.parts[part % kParts] + product;
  });
  const auto* fours = reinterpret_cast<const Four*>(&sums);
  return (fours[0] + fours[2]) + (fours[1] + fours[3]);
}

/// The sum of each of four vectors.
Four totals(Four a, Four b, Four c, Four d) {
  const auto paired = [](Four x, Four y) {
    return __builtin_shufflevector(x, y, 0, 2, 4, 6) + __builtin_shufflevector(x, y, 1, 3, 5, 7);
  };
  return paired(paired(a, b), paired(c, d));
}

/// The slope of the head's units below zero.
constexpr float kLeak = 0.0625F;
/// A cost is this many times its output.
constexpr float kCostScale = 4;
/// The greatest log odds.
constexpr float kSurest = 12;
/// Of the costs against the chance, and of the rows against the head, in a step of learning.
constexpr float kCostWeight = 2.5F;
constexpr float kRowWeight = 0.7F;

/// What learning needs of a forward pass.
struct Pass {
  Active active;
  Units units;
  Rating rating;
};

Vector rectified(Vector x) { return x > 0 ? x : Vector{}; }

void finish(const Head& head, const Sums& sums, float odds, Pass& pass) {
  Active active;
  Active::each([&](int part) {
    active.parts[part] = rectified(sums.parts[part]) * sums.parts[part + Active::kParts];
  });
  pass.active.set(active);
  const auto unit = [&](int number) { return dot(active, Active::at(&head.hidden[number])); };
  for (int first = 0; first < kHeadWidth; first += 4) {
    reinterpret_cast<Four*>(&pass.units)[first / 4] =
        totals(unit(first), unit(first + 1), unit(first + 2), unit(first + 3));
  }
  pass.units.add(Units::at(&head.hidden_bias));
  for (Vector& part : pass.units.parts) part = part > 0 ? part : kLeak * part;
  const auto output = [&](int number) { return dot(pass.units, Units::at(&head.outputs[number])); };
  const Four outputs = totals(output(0), output(1), output(2), Four{});
  // The limits also turn the output of broken weights into numbers.
  constexpr float kDearest = 40;
  pass.rating = {logistic(within(odds + outputs[0] + head.output_bias[0], -kSurest, kSurest)),
                 within(kCostScale * (outputs[1] + head.output_bias[1]), -1, kDearest),
                 within(kCostScale * (outputs[2] + head.output_bias[2]), -1, kDearest)};
}

[[gnu::flatten]] void rate(const float* weights, const Batch& batch, Rating* ratings) {
  const Head& head = reinterpret_cast<const Head*>(weights)[batch.role];
  const Sums* rows = &Sums::at(weights + weight_count(0));
  Sums common;
  common.set(Sums::at(&head.bias));
  int at = 0;
  for (; at < batch.common; ++at) common.add(rows[batch.inputs[at]]);
  for (int child = 0; child < batch.children; ++child) {
    Sums sums;
    sums.set(common);
    for (; at < batch.changes[child].added; ++at) sums.add(rows[batch.inputs[at]]);
    for (; at < batch.changes[child].removed; ++at) sums.subtract(rows[batch.inputs[at]]);
    Pass pass;
    finish(head, sums, batch.changes[child].odds, pass);
    ratings[child] = pass.rating;
  }
}

[[gnu::flatten]] void learn(float* weights, const Lesson& lesson, float rate) {
  Head& head = reinterpret_cast<Head*>(weights)[lesson.role];
  Sums* rows = &Sums::at(weights + weight_count(0));
  Sums sums;
  sums.set(Sums::at(&head.bias));
  for (int at = 0; at < lesson.count; ++at) sums.add(rows[lesson.inputs[at]]);
  Pass pass;
  finish(head, sums, lesson.odds, pass);

  // Cross-entropy for the chance. A cost counts as far as its case applies.
  const Rating& want = lesson.target;
  const auto cost_error = [](float error) {
    return kCostWeight * within(error / kCostScale, -1, 1);
  };
  const std::array<float, 3> errors{
      want.chance - pass.rating.chance, want.chance * cost_error(want.proof - pass.rating.proof),
      (1 - want.chance) * cost_error(want.refutation - pass.rating.refutation)};
  Units unit_errors{};
  for (int output = 0; output < 3; ++output) {
    Units& row = Units::at(&head.outputs[output]);
    unit_errors.add(row, errors[output]);
    row.add(pass.units, rate * errors[output]);
    head.output_bias[output] += rate * errors[output];
  }
  Units::each([&](int part) {
    Vector& error = unit_errors.parts[part];
    error = pass.units.parts[part] > 0 ? error : kLeak * error;
  });
  Units::at(&head.hidden_bias).add(unit_errors, rate);

  Active back{};
  for (int unit = 0; unit < kHeadWidth; ++unit) {
    const float error = unit_errors.parts[unit / kLanes][unit % kLanes];
    Active& row = Active::at(&head.hidden[unit]);
    back.add(row, error);
    row.add(pass.active, rate * error);
  }
  Sums step;
  Active::each([&](int part) {
    step.parts[part] =
        sums.parts[part] > 0 ? back.parts[part] * sums.parts[part + Active::kParts] : Vector{};
    step.parts[part + Active::kParts] = back.parts[part] * rectified(sums.parts[part]);
  });
  Sums::at(&head.bias).add(step, rate);
  Sums::each([&](int part) { step.parts[part] *= kRowWeight * rate; });
  for (int at = 0; at < lesson.count; ++at) rows[lesson.inputs[at]].add(step);
}

}  // namespace

Kernel kernel() { return {rate, learn}; }

}  // namespace firstmove::guide::FIRSTMOVE_ISA
