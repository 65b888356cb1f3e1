#include "triage/experiments/floating_point/value_distances.h"

#include <cmath>
#include <gmock/gmock.h>

namespace wrongcode {
namespace {

TEST(ValueDistances, EachNumberOfALineHasItsOwn) {
  const ValueDistances distances("same\nz = (1.5,  2) 7\n", "same\nz = (1.5, 10) 6\n", {});
  EXPECT_EQ(distances.at({0, 0}), std::nullopt);
  EXPECT_EQ(distances.at({1, 0}), std::nullopt);
  EXPECT_EQ(distances.at({1, 1}), 8);
  EXPECT_EQ(distances.at({1, 2}), 1);
}

TEST(ValueDistances, ZeroesOfBothSignsDifferByNothing) {
  EXPECT_EQ(ValueDistances("0.0", "-0.0", {}).at({0, 0}), 0);
}

TEST(ValueDistances, OtherWordsAndMissingLinesAreInfinitelyFar) {
  const ValueDistances distances("ok 1.0\n2.0\n3.0\n", "bad 1.0\nnan\n", {});
  for (const size_t line : {0, 1, 2})
    EXPECT_EQ(distances.at({line, 0}), INFINITY);
  EXPECT_FALSE(distances.haveSameLineCount);
}

TEST(ValueDistances, TypedOutputsAreReadAsTheirType) {
  EXPECT_EQ(ValueDistances("[wrongcode] out f32 = 0x3f800000 0x40000000",
                           "[wrongcode] out f32 = 0x3f800000 0x40400000", {})
                .at({0, 1}),
            1);
}

TEST(ValueDistances, ToleratedLinesAreLeftOut) {
  Tolerance tolerance;
  tolerance.absolute = 0.5;
  EXPECT_EQ(ValueDistances("1.0\n2.0\n", "1.25\n3.0\n", tolerance).differing.size(), 1);
}

} // namespace
} // namespace wrongcode
