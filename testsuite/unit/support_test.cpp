#include "support/error.h"
#include "support/once_map.h"
#include "support/parallel.h"
#include "support/pattern.h"
#include "support/process.h"
#include "support/shell.h"

#include <csignal>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace wrongcode {

TEST(Shell, SplitsAsAShellDoesWithoutExpanding) {
  EXPECT_EQ(splitWords(R"( -O2  "-DA=b c" '' \$x $(y) "a\"\n" )"),
            (Args{"-O2", "-DA=b c", "", "$x", "$(y)", "a\"\\n"}));
  EXPECT_THROW(splitWords("'open"), Error);
}

RC_GTEST_PROP(Shell, BashReadsBackWhatWasQuoted, (std::string word)) {
  std::erase(word, '\0');
  RC_ASSERT(runProcess({{"/bin/bash", "-c", "printf %s " + shellQuote(word)}, {}}, {}).out == word);
}

RC_GTEST_PROP(Strings, PrintableTextHasNoControlCodes, (const std::string &text)) {
  const std::string shown = printable(text);
  RC_ASSERT(std::ranges::none_of(
      shown, [](unsigned char c) { return c == 0x7f || (c < ' ' && c != '\n' && c != '\t'); }));
  RC_ASSERT(printable(shown) == shown);
}

TEST(Strings, KeepsUtf8Whole) {
  EXPECT_EQ(printable("größe \xc2\x9b"), "größe \\xc2\\x9b");
  EXPECT_EQ(abbreviate("größe", 3), "gr...");
}

TEST(Strings, ReadsSizes) {
  EXPECT_EQ(parseSize("512"), 512U);
  EXPECT_EQ(parseSize("1.5 MiB"), 3 * MiB / 2);
  EXPECT_EQ(parseSize("2g"), 2 * GiB);
  EXPECT_FALSE(parseSize("-1"));
  EXPECT_FALSE(parseSize("3 apples"));
}

TEST(Hasher, TellsFieldBoundariesApart) {
  EXPECT_NE(Hasher().add("ab").add("c").digest(), Hasher().add("a").add("bc").digest());
}

TEST(Pattern, StaysWithinALineHoweverLong) {
  EXPECT_EQ(Pattern("^time.*").removeFrom("a\ntime " + std::string(MiB, '9') + "\nb"), "a\n\nb");
}

TEST(Process, TellsSignalsFromStatuses) {
  const auto endingOf = [](const std::string &script) {
    return runProcess({{"/bin/sh", "-c", script}, {}}, {}).ending;
  };
  EXPECT_EQ(endingOf("exit 139"), (Ending{Ending::Kind::Exited, 139}));
  EXPECT_EQ(endingOf("kill -SEGV $$"), (Ending{Ending::Kind::Signaled, SIGSEGV}));
  EXPECT_EQ(runProcess({{"/no/such/program"}, {}}, {}).ending, (Ending{Ending::Kind::NotStarted, ENOENT}));
}

TEST(Process, LaterVariablesWin) {
  EXPECT_EQ(runProcess({{"/bin/sh", "-c", "echo $A $HOME"}, {"A=1", "HOME=h", "A=2"}}, {}).out, "2 h\n");
}

TEST(Parallel, ComputesEachKeyOnceAndPassesFailuresOn) {
  OnceMap<size_t> values;
  std::atomic<size_t> computed = 0;
  parallelFor(1000, 8, [&](size_t i) { values.get(std::to_string(i % 10), [&] { return ++computed; }); });
  EXPECT_EQ(computed, 10U);
  EXPECT_THROW(parallelFor(100, 4, [](size_t i) { throw Error("{}", i); }), Error);
}

} // namespace wrongcode
