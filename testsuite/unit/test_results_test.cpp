#include "compare/tests.h"
#include "kernel/tests/results.h"
#include "kernel/tests/selection.h"

#include <csignal>
#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace wrongcode {
namespace {

using testing::ElementsAre;

Strings namesAndStatuses(const std::vector<TestResult> &tests) {
  constexpr std::array words = {"skipped", "passed", "expected", "failed", "crashed"};
  Strings listed;
  for (const TestResult &test : tests)
    listed.push_back(test.id.name() + " " + words.at(test.status));
  return listed;
}

Strings readFromConsole(const std::string &printed) {
  return namesAndStatuses(readFrameworks(printed, "/top"));
}

TEST(TestResults, OfGoogleTest) {
  EXPECT_THAT(
      readFromConsole(
          "[==========] Running\r\n[ RUN      ] A.Ok\r\nhi\x1b[0;32m[       OK ] \x1b[mA.Ok (0 ms)\r\n"
          "[ RUN      ] I/P.X/1\n[  FAILED  ] I/P.X/1, where GetParam() = 2 (0 ms)\n"
          "[ RUN      ] A.Skip\n[  SKIPPED ] A.Skip\n[  PASSED  ] 1 test.\n[  FAILED  ] I/P.X/1, where\n"
          "[ RUN      ] B.Dies\n"),
      ElementsAre("A.Ok passed", "I/P.X/1 failed", "A.Skip skipped", "B.Dies crashed"));
  const auto brief =
      readFrameworks("[  FAILED  ] A.Bad (3 ms)\n[==========] 4 tests\n[  PASSED  ] 3 tests.\n", "/");
  EXPECT_THAT(namesAndStatuses(brief), ElementsAre("A.Bad failed", " passed"));
  EXPECT_EQ(countPassed(brief), 3);
}

TEST(TestResults, OfCatch2) {
  const std::string rule = std::string(79, '-') + "\n";
  const auto tests = readFrameworks(
      "c is a Catch v2.13.10 host application.\n" + rule + "a long\nname\n  section\n" + rule +
          "c.cpp:3: FAILED:\n  CHECK( 1==2 )\n" + rule + "warns\n" + rule + "c.cpp:5: warning:\n" + rule +
          "dies\n" + rule + "c.cpp:6: FAILED:\ndue to a fatal error condition:\n" + std::string(79, '=') +
          "\ntest cases: 4 | 2 passed | 2 failed\n",
      "/");
  EXPECT_THAT(namesAndStatuses(tests), ElementsAre("a long name failed", "dies crashed", " passed"));
  EXPECT_EQ(countPassed(tests), 2);
  EXPECT_EQ(countPassed(readFrameworks("All tests passed (9 assertions in 5 test cases)\n", "/")), 5);
}

TEST(TestResults, OfTapAndJUnit) {
  EXPECT_THAT(
      namesAndStatuses(readTap("ok 1 - a\r\nnot ok 2\nok 3 c # Skip no\nnot ok 4 - d # TODO\nokay\n1..4\n")),
      ElementsAre("a passed", "2 failed", "c skipped", "d expected"));
  EXPECT_THAT(readTap("ok then\n"), testing::IsEmpty());
  const std::string xml =
      R"(<testsuite><testcase classname="t.test_a.K" name="test_p[a.b]" file="t/test_a.py"><error/></testcase></testsuite>)";
  EXPECT_THAT(namesAndStatuses(readJUnit(xml, TestRunner::Pytest)),
              ElementsAre("t/test_a.py::K::test_p[a.b] failed"));
  EXPECT_THAT(namesAndStatuses(readJUnit(xml, TestRunner::JUnit)),
              ElementsAre("t.test_a.K.test_p[a.b] failed"));
}

TEST(TestResults, OfACrashUnderPytest) {
  EXPECT_THAT(readFromConsole(".Fatal Python error: Aborted\n  File \"/top/t/test_a.py\", line 7 in helper\n"
                              "  File \"/top/t/test_a.py\", line 6 in test_c\n  File \"/p.py\", line 195 in "
                              "pytest_pyfunc_call\n"),
              ElementsAre("t/test_a.py::test_c crashed"));
}

TEST(TestResults, OfCtestsConsole) {
  std::vector<TestResult> tests;
  for (const DriversTest &test : readDrivers(
           "Test project /x\n    Start 1: a b\n1/5 Test #1: a b ....   Passed    0.00 sec\n"
           "2/5 Test #2: b ....***Not Run   0.00 sec\n3/5 Test #3: c ...***Not Run (Disabled)   0.00 sec\n"
           "    Start 4: d\n4/5 Test #4: d ...***Exception: SegFault  0.00 sec\n    Start 5: e\n",
           {}, "/"))
    tests.push_back(test.result);
  EXPECT_THAT(namesAndStatuses(tests),
              ElementsAre("a b passed", "b failed", "c skipped", "d crashed", "e crashed"));
}

TEST(TestResults, AnyLinesCanBeRead) {
  const Strings lines = {"[==========]",
                         "[ RUN      ] A.B",
                         "[       OK ] A.B (0 ms)",
                         "[  FAILED  ] C.D",
                         "1..2",
                         "ok",
                         "not ok",
                         " is a Catch",
                         std::string(79, '-'),
                         std::string(79, '='),
                         "x: FAILED:",
                         "  s",
                         "[doctest]",
                         "TEST CASE:  t",
                         "x: ERROR: y",
                         "test cases: 1 | 1 failed",
                         "Fatal Python error: ",
                         ""};
  EXPECT_TRUE(rc::check([&] {
    const std::string printed = join(*rc::gen::container<Strings>(rc::gen::elementOf(lines)), "\n");
    const TestResults tests = readTestResults({"/top", printed, {}, {}, {}}).tests;
    RC_ASSERT(std::ranges::adjacent_find(tests, std::ranges::greater_equal(), &TestResult::id) ==
              tests.end());
  }));
}

Outcome runOf(const std::vector<std::pair<std::string, TestResult::TestStatus>> &tests) {
  Outcome outcome;
  for (const auto &[name, status] : tests)
    outcome.tests.push_back({{.framework = TestRunner::GoogleTest, .frameworksName = name}, status});
  return outcome;
}

TEST(TestResults, AreComparedOneByOne) {
  using enum TestResult::TestStatus;
  const Outcome reference = runOf({{"a", Passed}, {"b", Passed}, {"c", Failed}});
  const auto differing = [&](const Outcome &cell) {
    Strings names;
    for (const TestId &test : compareTests(reference, cell, {}).value_or(Difference()).tests)
      names.push_back(test.name());
    return names;
  };
  EXPECT_THAT(differing(runOf({{"a", Skipped}, {"b", Passed}, {"c", Failed}})), testing::IsEmpty());
  EXPECT_THAT(differing(runOf({{"a", Failed}, {"b", Passed}, {"c", Passed}})), ElementsAre("a", "c"));
  EXPECT_THAT(differing(runOf({{"a", Passed}, {"b", Crashed}})), ElementsAre("b")); // "c" was not reached
  Outcome otherwise = reference;
  otherwise.tests[2].message = "5, not 4";
  EXPECT_THAT(differing(otherwise), ElementsAre("c"));
  EXPECT_THAT(testsFailingAlike(reference, otherwise, {}), testing::IsEmpty());
  EXPECT_THAT(testsFailingAlike(reference, reference, {}), ElementsAre("c"));
  EXPECT_TRUE(outcomeOfTest(reference, reference.tests[0].id).ending.succeeded());
  EXPECT_FALSE(outcomeOfTest(reference, reference.tests[2].id).ending.succeeded());
}

TEST(TestResults, BeforeACrashOnBothSidesAreCompared) {
  using enum TestResult::TestStatus;
  Outcome reference = runOf({{"z", Crashed}});
  Outcome cell = runOf({{"a", Failed}, {"z", Crashed}});
  reference.ending = cell.ending = {Ending::Kind::Signaled, SIGABRT};
  EXPECT_EQ(compareTests(reference, cell, {}).value_or(Difference()).tests.size(), 1);
}

TEST(TestResults, OfPytestAreOneTestOnlyIfTheyAreCasesOfOneFunction) {
  const auto same = [](const char *one, const char *other) {
    return isSameTest({.framework = TestRunner::Pytest, .frameworksName = one},
                      {.framework = TestRunner::Pytest, .frameworksName = other});
  };
  EXPECT_TRUE(same("a.py::test_x[1]", "a.py::test_x[2]"));
  EXPECT_TRUE(same("a.py::K::test_x[1]", "a.py::test_x"));
  EXPECT_FALSE(same("a.py::K::test_x", "a.py::L::test_x"));
  EXPECT_FALSE(same("a.py::test_x", "b.py::test_x"));
}

TEST(TestResults, AreSelectedByTheirRunners) {
  const TestSelection both =
      selectionOf({TestRunner::CTest, "a.b[1]", TestRunner::GoogleTest, "A.B"}, {"/bin/ctest"});
  EXPECT_THAT(both.arguments, ElementsAre("-R", R"(^a\.b\[1\]$)"));
  EXPECT_THAT(both.environment, ElementsAre("GTEST_FILTER=A.B"));
  EXPECT_THAT(selectionOf({.framework = TestRunner::Catch2, .frameworksName = "a, b"}, {"./t"}).arguments,
              ElementsAre(R"(a\, b)"));
  EXPECT_THAT(
      selectionOf({.framework = TestRunner::Pytest, .frameworksName = "a.py::K::test_p[x::y]"}, {"pytest"})
          .pytestOptions,
      ElementsAre("-k", "test_p"));
}

} // namespace
} // namespace wrongcode
