#include "jobs/outline/extrapolation.h"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

namespace firstmove::jobs {
namespace {

using Step = workers::SampleResult::Step;

constexpr Calibration kPlain{.sharing = 1, .damping = 1, .failure = 16, .spread = {0.5, 2}};

Stratum stratum_of(double roots, const std::vector<std::vector<Step>>& lines) {
  Stratum stratum{roots};
  for (const std::vector<Step>& steps : lines) stratum.samples.push_back({.steps = steps});
  return stratum;
}

storage::Range range_of(const std::vector<Stratum>& strata, const Calibration& calibration) {
  return extrapolate(strata, calibration).value_or(storage::Range{});
}

TEST(Extrapolation, ScalesTheHighestStepOfEachLine) {
  const Stratum one = stratum_of(1, {{{900, 5}, {100, 30}}, {{10, 100}}});
  EXPECT_DOUBLE_EQ(range_of({one}, kPlain).least, 1000);
  EXPECT_DOUBLE_EQ(range_of({one}, kPlain).most, 4000);
}

TEST(Extrapolation, DoesNotLetAnEasyQuestionHideAHardOne) {
  Calibration damped = kPlain;
  damped.damping = 0.01;
  const std::vector strata{stratum_of(1, {{{1, 1}}}), stratum_of(1, {{{100, 10'000}}})};
  EXPECT_NEAR(range_of(strata, damped).least, 500'000, 1);
}

TEST(Extrapolation, CountsRootsThatWereNotSampled) {
  EXPECT_DOUBLE_EQ(range_of({stratum_of(50, {{{1, 2}}})}, kPlain).least, std::pow(50, kSharing));
}

TEST(Extrapolation, ExpectsMoreWhereBetsFail) {
  const Stratum half = stratum_of(1, {{{8, 1, false}, {4, 1, true}, {2, 1, false}}});
  EXPECT_DOUBLE_EQ(range_of({half}, kPlain).least, 4);
}

TEST(Extrapolation, SaysNothingWhereTheSamplesCannotTell) {
  EXPECT_FALSE(extrapolate({}, kPlain));
  EXPECT_FALSE(extrapolate(std::vector{stratum_of(1, {{{1, 1}}, {{1, 1}}, {}})}, kPlain));
  EXPECT_FALSE(extrapolate(std::vector{stratum_of(1, {{{1e7, 1}}})}, kPlain));
}

TEST(Extrapolation, LetsTrainingSaveOnlyWhatComesAfterItStarts) {
  const storage::Range range = with_training({500, 1'000'000}, 1000, false);
  EXPECT_EQ(range.least, 500);
  EXPECT_GT(range.most, 1000);
  EXPECT_LT(range.most, 100'000);
  EXPECT_GT(with_training({500, 1'000'000}, 1000, true).most, range.most);
}

}  // namespace
}  // namespace firstmove::jobs
