#include "localize/call_graph.h"

#include <gtest/gtest.h>

namespace wrongcode {
namespace {

Definition definedAt(size_t line, const std::string &name, size_t operators, const Strings &callees = {}) {
  Definition definition{.name = name, .lastLine = line + 9, .callees = callees, .operators = operators};
  definition.start.location.line = line;
  return definition;
}

TEST(Innermost, IsFoundThroughFunctionsThatOnlyForward) {
  const Definition caller = definedAt(10, "caller", 20, {"forward"});
  const Definition forward = definedAt(20, "forward", 1, {"blend"});
  const Definition blend = definedAt(30, "blend", 4, {"lane"});
  const Definition lane = definedAt(40, "lane", 0);
  EXPECT_EQ(innermostComputing({&caller, &forward, &blend, &lane}), 2);
  EXPECT_EQ(innermostComputing({&blend, &lane, &forward, &caller}), 0);
}

TEST(Innermost, IsNoAccessor) {
  const Definition loop = definedAt(10, "loop", 5, {"at"});
  const Definition at = definedAt(20, "at", 2);
  EXPECT_EQ(innermostComputing({&at, &loop}), 1);
}

TEST(Innermost, CanBeALambdaWithinAFunction) {
  const Definition outer = definedAt(10, "outer", 9);
  Definition lambda = definedAt(12, "a lambda", 3);
  lambda.isLambda = true;
  EXPECT_EQ(innermostComputing({&outer, &lambda}), 1);
}

TEST(Innermost, OfFunctionsThatCallEachOtherIsTheLargest) {
  const Definition even = definedAt(10, "even", 3, {"odd"});
  const Definition odd = definedAt(20, "odd", 6, {"even"});
  EXPECT_EQ(innermostComputing({&even, &odd}), 1);
}

TEST(CallGraph, ReachesThroughCyclesAndLeavesTheRest) {
  const Definition a = definedAt(10, "a", 0, {"b"});
  const Definition b = definedAt(20, "b", 0, {"a", "c", "printf"});
  const Definition c = definedAt(30, "c", 0);
  const Definition d = definedAt(40, "d", 0, {"c"});
  EXPECT_EQ(reachedFrom({0}, {&a, &b, &c, &d}), (Subset{0, 1, 2}));
  EXPECT_EQ(outermostOf({&a, &b, &c, &d}), (Definitions{&a, &b, &d}));
}

} // namespace
} // namespace wrongcode
