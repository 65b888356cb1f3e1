#include "bisect/releases.h"
#include "toolchain/conda/installed.h"
#include "toolchain/target.h"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace wrongcode {
namespace {

Strings seriesIn(const ReleaseHistory &history) {
  Strings lines;
  for (const auto &[major, firstBad, firstFixed] : history.series)
    lines.push_back(fmt::format("{}:{}:{}", major, firstBad, firstFixed));
  return lines;
}

TEST(Releases, ABackportedFixCountsInItsOwnSeries) {
  const ReleaseHistory history = historyOf({{"14.1.0", Answer::Bad},
                                            {"9.5.0", Answer::Good},
                                            {"13.2.0", Answer::Bad},
                                            {"13.4.0", Answer::Good},
                                            {"15.1.0", Answer::Good},
                                            {"16.1.0", Answer::Good}},
                                           {"9.4.0", "13.1.0", "13.3.0", "14.2.0", "15.2.0", "16.1.0"});
  EXPECT_EQ(seriesIn(history), (Strings{"9::", "13:13.2.0:13.4.0", "14:14.1.0:", "15::15.1.0", "16::"}));
  EXPECT_EQ(history.untried, (Strings{"13.1.0", "13.3.0", "14.2.0"}));
  EXPECT_TRUE(history.isFixed());
}

TEST(Releases, AFaultThatComesBackIsNotFixed) {
  const ReleaseHistory history = historyOf(
      {{"13.1.0", Answer::Bad}, {"13.2.0", Answer::Good}, {"13.3.0", Answer::Bad}, {"13.3.0", Answer::Good}},
      {});
  EXPECT_EQ(seriesIn(history), Strings{"13:13.1.0:"});
  EXPECT_EQ(history.ofNewest, Answer::Bad);
}

TEST(Releases, AFixOnTheTrunkIsNoReleaseToUpgradeTo) {
  EXPECT_FALSE(historyOf({{"16.2.0", Answer::Bad}, {"17.0.0", Answer::Good}}, {"16.2.0"}).isFixed());
}

RC_GTEST_PROP(Releases, NothingIsFixedUntilTheNewestWasTested, (const std::vector<bool> &wrong)) {
  std::vector<TestedRelease> tested;
  tested.reserve(wrong.size());
  for (size_t i = 0; i < wrong.size(); ++i)
    tested.push_back({fmt::format("{}.{}.0", i / 3, i % 3), wrong[i] ? Answer::Bad : Answer::Good});
  RC_ASSERT(!historyOf(tested, {"999.1.0"}).isFixed());
  RC_ASSERT(historyOf(tested, {}).isFixed() == (!wrong.empty() && !wrong.back()));
}

TEST(Releases, ANameGivesAsMuchOfAVersionAsItLikes) {
  EXPECT_TRUE(parseReleaseName("G++-13.1")->describes("13.1.0"));
  EXPECT_FALSE(parseReleaseName("gcc-13.1")->describes("13.10.0"));
  EXPECT_TRUE(parseReleaseName("flang")->isForFortran);
  for (const char *name : {"gcc-ar", "gcc-13/..", "cc-13", ""})
    EXPECT_FALSE(parseReleaseName(name)) << name;
}

TEST(Targets, EachRowIsFoundByItsTripleAndItsMachine) {
  for (const TargetInfo &row : targetTable()) {
    EXPECT_EQ(targetOfTriple(row.triple), row.name);
    EXPECT_EQ(parseTarget(row.machine), row.name);
  }
  EXPECT_EQ(targetOfTriple("armv7-unknown-linux-gnueabihf"), "armhf");
  EXPECT_EQ(targetOfTriple("arm-linux-gnueabi"), "arm");
}

} // namespace
} // namespace wrongcode
