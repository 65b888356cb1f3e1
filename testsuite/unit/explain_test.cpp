#include "explain/assembly.h"
#include "explain/patches.h"
#include "kernel/detection/detection.h"
#include "support/patch.h"
#include "support/process.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace wrongcode {
namespace {

TEST(Patch, InsertedLinesLeaveTheirLineAsContext) {
  EXPECT_EQ(unifiedDiff("a.c", "one\ntwo\n", {{"", 2, 0, "new\n"}}),
            "--- a/a.c\n+++ b/a.c\n@@ -1,2 +1,3 @@\n one\n+new\n two\n");
}

TEST(Patch, WorksOnlyIfItsTestRanAndPassed) {
  const auto outcomeOf = [](const std::map<std::string, TestResult::TestStatus> &statuses) {
    Outcome outcome;
    for (const auto &[name, status] : statuses) {
      outcome.tests.push_back({{.framework = TestRunner::GoogleTest, .frameworksName = name}, status});
      outcome.ending.code |= status >= TestResult::Failed ? 1 : 0;
    }
    return outcome;
  };
  using enum TestResult::TestStatus;
  Divergence whole;
  whole.expected = std::make_shared<const Outcome>(outcomeOf({{"a", Passed}, {"b", Passed}}));
  EXPECT_TRUE(isFixedIn(*whole.expected, whole, {"b"}, {}));
  EXPECT_TRUE(isFixedIn(outcomeOf({{"a", Failed}, {"b", Passed}}), whole, {"b"}, {"a"}));
  EXPECT_FALSE(isFixedIn(outcomeOf({{"a", Failed}, {"b", Passed}}), whole, {"b"}, {}));
  EXPECT_FALSE(isFixedIn(outcomeOf({{"a", Crashed}}), whole, {"b"}, {"a"}));
  EXPECT_FALSE(isFixedIn(outcomeOf({{"a", Failed}}), whole, {"b"}, {"a"}));
  whole.expected = std::make_shared<const Outcome>(outcomeOf({{"b", Failed}}));
  EXPECT_FALSE(isFixedIn(*whole.expected, whole, {"b"}, {}));
}

TEST(Patch, KeepsTheByteOrderMarkAndTheLineEnds) {
  EXPECT_EQ(editedText("\xEF\xBB\xBFx\r\ny",
                       {{"", 1, 0, "a\n"}, {"", 2, 0, "("}, {"", 2, 0, "b\n"}, {"", 2, 1, ")"}}),
            "\xEF\xBB\xBF"
            "a\r\nx\r\n(b\r\ny)");
}

TEST(Patch, GitMakesTheEditedTextOfIt) {
  const TemporaryFolder folder;
  EXPECT_TRUE(rc::check([&] {
    const auto pieces = [](const Strings &choices) {
      return join(*rc::gen::nonEmpty(rc::gen::container<Strings>(rc::gen::elementOf(choices))), "");
    };
    const std::string text = pieces({"a", "-- ", "\n", "\n", "\r\n"});
    const auto lines = split(text, '\n');
    SourceEdits edits;
    for (int left = *rc::gen::inRange(1, 5); left > 0; --left) {
      const size_t line = *rc::gen::inRange<size_t>(0, lines.size());
      const size_t length = std::min(lines[line].find('\r'), lines[line].size());
      edits.push_back({"", line + 1, *rc::gen::inRange<size_t>(0, length + 1), pieces({"x", "a", "\n"})});
    }
    const std::string name = *rc::gen::elementOf(Strings{"k.c", "a b.c", "q\"\t.c"});
    writeFile(folder.path() / name, text);
    writeFile(folder.path() / "fix.patch", unifiedDiff(name, text, edits));
    RC_ASSERT(runProcess({{findProgram("git").value(), "apply", "fix.patch"}, {}, folder.path()},
                         {Seconds(20), GiB, MiB})
                  .ending.succeeded());
    RC_ASSERT(tryReadFile(folder.path() / name).value() == editedText(text, edits));
  }));
}

TEST(TypedCommands, GetAShellOnlyIfTheyNeedOne) {
  EXPECT_EQ(commandsTyped("cmake -B b && ctest -R 'a b'"),
            (std::vector<Args>{{"cmake", "-B", "b"}, {"ctest", "-R", "a b"}}));
  for (const char *line : {"./t | tee log", "make && cd b && ./t", "A=1 ./t", "echo 'a && b'", "$CC *.c"})
    EXPECT_EQ(commandsTyped(line), (std::vector<Args>{{"bash", "-e", "-o", "pipefail", "-c", line}}));
}

TEST(Detection, PrefersTheBuildThatTheUserHasConfigured) {
  const TemporaryFolder folder;
  for (const char *name : {"CMakeLists.txt", "configure"})
    writeFile(folder.path() / name, "");
  writeFile(folder.path() / "Makefile.in", "test: a\ncheck: b\nrun: c\n");
  EXPECT_EQ(detectBuild(folder.path(), DetectedFor::OneRun)->run[0], "ctest");
  writeFile(folder.path() / "config.status", "");
  EXPECT_EQ(detectBuild(folder.path(), DetectedFor::OneRun)->run, (Args{"make", "check", "test"}));
}

TEST(Detection, StartsATestProgramThatItsTargetOnlyLinks) {
  const TemporaryFolder folder;
  const auto detect = [&](const char *makefile) {
    writeFile(folder.path() / "Makefile", makefile);
    return detectBuild(folder.path(), DetectedFor::OneRun).value();
  };
  for (const char *makefile :
       {"test: t.o ; $(CC) $^ -o $@\n", "test: t.o\r\n\t${CXX} -o test \\\r\n t.o\r\nclean:\r\n\trm test\r\n",
        "test: t.o\nifneq ($V,1)\n\t@echo link\nendif\n\t$(Q) $(CC) t.o -o $(TEST)\n"}) {
    EXPECT_EQ(detect(makefile).build, (std::vector<Args>{{"make"}, {"make", "test"}})) << makefile;
    EXPECT_EQ(detect(makefile).run, Args{"./test"}) << makefile;
  }
  for (const char *makefile :
       {"test: t.o\n\t$(CC) $^ -o $@\n\t./test\n", "test: ; $(CC) t.c -o test && ./test\n",
        "test: t\n\t./t -o $@\nt: t.o\n\t$(CC) $^ -o $@\n", "test: ; $(CC) t.c -o t\n"})
    EXPECT_EQ(detect(makefile).run, (Args{"make", "test"})) << makefile;
}

TEST(Detection, TakesTheArgumentsOfConfigureOnlyForOneRun) {
  const TemporaryFolder folder;
  writeFile(folder.path() / "configure", "");
  writeFile(folder.path() / "Makefile.am", "");
  writeFile(folder.path() / "config.status",
            "  set X /bin/bash './configure'  'CC=ccache clang -m32' 'CFLAGS=-O3 -g' "
            "$ac_configure_extra_args --no-create\n");
  const DetectedBuild once = detectBuild(folder.path(), DetectedFor::OneRun).value();
  EXPECT_EQ(once.build[0], (Args{"./configure", "CFLAGS=-O3 -g"}));
  EXPECT_EQ(once.compilers, (std::vector<Args>{{"clang", "-m32"}}));
  EXPECT_EQ(detectBuild(folder.path(), DetectedFor::Manifest)->build[0], Args{"./configure"});
}

TEST(Detection, APythonBackendComesBeforeTheBuildSystemBelowIt) {
  const TemporaryFolder folder;
  writeFile(folder.path() / "CMakeLists.txt", "");
  EXPECT_EQ(detectBuild(folder.path(), DetectedFor::Manifest)->buildSystem, "CMake");
  writeFile(folder.path() / "pyproject.toml",
            "[build-system]\r\nbuild-backend = 'scikit_build_core.build'\r\n");
  EXPECT_EQ(detectBuild(folder.path(), DetectedFor::Manifest)->buildSystem, "scikit-build-core");
}

TEST(Assembly, HasTheFunctionAndItsClonesWithoutDirectives) {
  const std::string listing =
      "\t.text\nf:\n.LFB0:\n\tnop\n.L2:\n\t.cfi_endproc\ng:\n\tret\nf.part.0:\n\tud2\n";
  EXPECT_EQ(instructionsIn(listing, {"f"}), (Strings{"f:", "\tnop", ".L2:", "f.part.0:", "\tud2"}));
  EXPECT_EQ(instructionsIn(listing, {"inlined"}).size(), 7U);
}

} // namespace
} // namespace wrongcode
