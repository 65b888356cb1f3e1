#include "execute/executor.h"

#include <gtest/gtest.h>

namespace wrongcode {
namespace {

BuildStep shellStep(const std::string &script, const std::string &output) {
  return {.command = {"/bin/sh", "-c", script}, .output = output};
}

Plan printingPlan(const std::string &script) {
  BuildStep second = shellStep("cp first program", "program");
  second.needs = {0};
  return {{shellStep(script + " > first", "first"), second}, RunStep{.command = {"/bin/cat", "program"}}};
}

} // namespace

TEST(Executor, StopsAtTheFirstStepThatFails) {
  Executor executor({});
  const Trial trial = executor.trial(printingPlan("echo no >&2; false"));
  ASSERT_EQ(trial.steps.size(), 1U);
  EXPECT_EQ(trial.steps[0].err.read(), "no\n");
  EXPECT_FALSE(trial.outcome);
}

TEST(Executor, AStepThatWritesNothingHasFailed) {
  Executor executor({});
  EXPECT_FALSE(executor.trial({{shellStep("true", "absent")}}).built());
}

TEST(Executor, SharesWhatFollowsFromEqualOutputsButNotReruns) {
  Executor executor({});
  EXPECT_EQ(executor.trial(printingPlan("echo a")).outcome->out.read(), "a\n");
  Plan same = printingPlan("echo  a");
  executor.trial(same);
  EXPECT_EQ(executor.counts().stepsRun, 3U);
  EXPECT_EQ(executor.counts().runs, 1U);
  same.run->fresh = true;
  EXPECT_EQ(executor.trial(same).outcome->out.read(), "a\n");
  EXPECT_EQ(executor.counts().runs, 2U);
}

TEST(Executor, NeverRunsMoreThanItsJobsAtOnce) {
  const TemporaryFolder folder;
  Executor executor({.jobs = 2});
  const std::string script = "cd " + folder.path().string() + "; touch $$; sleep 0.05; ls | wc -l; rm $$";
  executor.forEach(12, [&](size_t) {
    const Trial trial = executor.trial({{}, RunStep{.command = {"/bin/sh", "-c", script}, .fresh = true}});
    EXPECT_LE(std::stoi(trial.outcome->out.read()), 2);
  });
}

TEST(Executor, KeepsLongOutputWhole) {
  Executor executor({});
  EXPECT_EQ(executor.trial(printingPlan("head -c 300000 /dev/zero")).outcome->out.read(),
            std::string(300000, '\0'));
}

} // namespace wrongcode
