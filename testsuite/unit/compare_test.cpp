#include "compare/difference.h"
#include "compare/numbers.h"

#include <bit>
#include <cmath>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace wrongcode {
namespace {

bool differ(std::string_view expected, std::string_view actual, std::string_view allowance = "") {
  Tolerance tolerance;
  addTolerance(tolerance, allowance);
  return compareText(expected, actual, "stdout", tolerance).has_value();
}

} // namespace

TEST(Compare, IsExactButForNans) {
  EXPECT_FALSE(differ("x=  nan, NaN\n", "x= -nan, -nan(0x1)\n"));
  EXPECT_FALSE(differ("[wrongcode] v f32 = 0x7fc00000\n", "[wrongcode] v f32 = 0xffc00001\n"));
  EXPECT_TRUE(differ("0.0", "-0.0"));
  EXPECT_TRUE(differ("1.0", "1.00"));
  EXPECT_TRUE(differ("nan", "inf"));
  EXPECT_TRUE(differ("nano", "-nano"));
  EXPECT_TRUE(differ("a\n", "a"));
  EXPECT_TRUE(differ("", "\n"));
  EXPECT_TRUE(differ("[wrongcode] v i8 = 1 2\n", "[wrongcode] v i8 = 1\n"));
}

TEST(Compare, AToleranceCoversOnlyFloatingPointValues) {
  EXPECT_FALSE(differ("sum 3 ok", "sum 3.0000002 ok", "ulp=1"));
  EXPECT_TRUE(differ("sum 3 ok", "sum 3.0000005 ok", "ulp=1"));
  EXPECT_FALSE(differ("1e+10", "1.001e+10", "rel=0.01"));
  EXPECT_FALSE(differ("0x1p+0", "0x1.0000000000001p+0", "ulp=1"));
  EXPECT_TRUE(differ("index 3", "index 4", "abs=10"));
  EXPECT_TRUE(differ("1000000.01", "1000000.05", "ulp=1"));
  EXPECT_TRUE(differ("hash 12e3", "hash 12e4", "rel=100"));
  EXPECT_TRUE(differ("1.5 ok", "1.5 no", "abs=10"));
  EXPECT_TRUE(differ("1e+308", "inf", "rel=1e300"));
  EXPECT_TRUE(differ("[wrongcode] v i32 = 1\n", "[wrongcode] v i32 = 2\n", "abs=10"));
}

RC_GTEST_PROP(Compare, TextWithoutNansDiffersExactlyWhenItsBytesDo, ()) {
  const auto piece = rc::gen::elementOf(
      Args{"0", "1", ".", "-", "e+", " ", "\n", "x", "[wrongcode] v f32 =", " 0x00000001"});
  const auto pieces = *rc::gen::container<Strings>(piece);
  Strings edited = pieces;
  edited.insert(edited.begin() + *rc::gen::inRange<ptrdiff_t>(0, std::ssize(edited) + 1), *piece);
  RC_ASSERT(!differ(join(pieces, ""), join(pieces, "")));
  RC_ASSERT(differ(join(pieces, ""), join(edited, "")));
  RC_ASSERT(differ(join(edited, ""), join(pieces, "")));
}

RC_GTEST_PROP(Compare, UlpsCountRepresentableValues, (uint64_t bits, uint8_t steps)) {
  const std::array<std::pair<Precision, uint64_t>, 3> infinities = {
      {{Precision::Half, 0x7c00}, {Precision::Single, 0x7f800000}, {Precision::Double, 0x7ff0000000000000}}};
  for (const auto &[precision, infinity] : infinities) {
    const uint64_t low = bits % (infinity - 256);
    RC_ASSERT(ulpsBetween(fromBits(low, precision), fromBits(low + steps, precision), precision) == steps);
    RC_ASSERT(ulpsBetween(-fromBits(steps, precision), fromBits(3, precision), precision) == steps + 3);
  }
}

TEST(Compare, SummarisesASweep) {
  const auto difference = compareText(
      "[wrongcode] a u8 size=1 = 1\n[wrongcode] a u8 size=2 = 1 2\n[wrongcode] a u8 size=3 = 1 2 3\nend\n",
      "[wrongcode] a u8 size=1 = 9\n[wrongcode] a u8 size=2 = 1 2\n[wrongcode] a u8 size=3 = 1 2 9\nEND\n",
      "stdout", {});
  ASSERT_TRUE(difference);
  EXPECT_EQ(difference->summary, "a[0] is 9, not 1; 2 of 6 u8 values differ; sizes 1, 3");
  EXPECT_EQ(difference->otherOutputs, Strings{"stdout"});
  EXPECT_FALSE(difference->ulps);
}

} // namespace wrongcode
