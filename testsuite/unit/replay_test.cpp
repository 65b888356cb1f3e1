#include "triage/replay/program.h"
#include "triage/replay/search.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace wrongcode {
namespace {

std::string printedByCalls(const Strings &calls) {
  std::string printed;
  for (const std::string &call : calls)
    (printed += ReplaySeparator) += call;
  return printed;
}

TEST(Replays, ACallCountsOnlyIfOneBuildDoesWhatTheRealRunDid) {
  using enum ReplayedCall;
  EXPECT_EQ(compareCalls({"1", "2", "3", "4"}, printedByCalls({"1", "2", "9", "9"}),
                         printedByCalls({"1", "8", "3", "8"})),
            (std::vector{Right, Wrong, Wrong, Unfaithful}));
  EXPECT_EQ(compareCalls({"1"}, printedByCalls({"own a 1"}), printedByCalls({"own b 1"})),
            std::vector{Wrong});
}

RC_GTEST_PROP(Replays, FindsTheCallAtWhichACellEnds, ()) {
  const auto count = *rc::gen::inRange<size_t>(1, 400);
  const auto last = *rc::gen::inRange<size_t>(0, count);
  Strings expected(count);
  for (size_t i = 0; i < count; ++i)
    expected[i] = std::to_string(i) + "\n";
  Strings ofCell = expected;
  ofCell.resize(last + 1);
  ofCell.back() = "\nkilled";
  std::vector wanted(last, ReplayedCall::Right);
  wanted.push_back(ReplayedCall::Wrong);
  RC_ASSERT(compareCalls(expected, printedByCalls(expected), printedByCalls(ofCell)) == wanted);
}

TEST(Replays, ASourceIsKnownByTheEndOfItsPath) {
  Kernel kernel;
  for (const char *path : {"/user/a/util.c", "/user/b/util.c", "/user/b/util.c"})
    kernel.sources.push_back({path, Language::C});
  EXPECT_EQ(sourceRecordedAs(kernel, "/copy/a/util.c", {2}), 0U);
  EXPECT_EQ(sourceRecordedAs(kernel, "/copy/b/util.c", {2}), 2U);
  EXPECT_EQ(sourceRecordedAs(kernel, "/copy/b/other.c", {2}), std::nullopt);
}

} // namespace
} // namespace wrongcode
