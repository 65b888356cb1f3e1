#include "reduce/edits.h"
#include "toolchain/diagnostics.h"
#include "upstream/draft.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace wrongcode {
namespace {

TEST(Drafts, TokensLeaveOutSpaceAndComments) {
  EXPECT_EQ(countTokens("int a = 1; // b c\n/* d */ f(\"x \\\" y\", ' ');"), 12);
  EXPECT_EQ(countTokens("/* never closed"), 0);
}

TEST(Drafts, SpacingCountsOnlyWhereItCanMatter) {
  EXPECT_EQ(withoutSpacing("f( a ,\n b ) ;"), withoutSpacing("f(a,b);"));
  EXPECT_NE(withoutSpacing("a + +b"), withoutSpacing("a ++b"));
  EXPECT_NE(withoutSpacing("#define A\n1"), withoutSpacing("#define A 1"));
  EXPECT_NE(withoutSpacing("\"a  b\""), withoutSpacing("\"a b\""));
}

TEST(Edits, ThoseThatLieApartAreAllMadeInAnyOrder) {
  EXPECT_TRUE(rc::check([] {
    std::string text;
    std::string wanted;
    std::vector<TextEdit> edits;
    for (const auto &[old, replacement] :
         *rc::gen::arbitrary<std::vector<std::pair<std::string, std::string>>>()) {
      edits.insert(edits.begin() + *rc::gen::inRange<ptrdiff_t>(0, std::ssize(edits) + 1),
                   {{{text.size(), text.size() + old.size(), replacement}}});
      text += old + ";";
      wanted += replacement + ";";
    }
    RC_ASSERT(applyEdits(text, edits) == wanted);
  }));
}

TEST(Edits, AnOuterOneWinsAndOneThatCutsAcrossIsLeftOutWhole) {
  const TextEdit inner{{{2, 3, "x"}}};
  const TextEdit outer{{{1, 4, "y"}}};
  EXPECT_EQ(applyEdits("012345", {inner, outer}), "0y45");
  EXPECT_EQ(applyEdits("012345", {outer, inner}), "0y45");
  EXPECT_EQ(applyEdits("012345", {outer, {{{0, 2, ""}, {5, 6, ""}}}}), "0y45");
}

TEST(Upstream, ThePackagerIsReadFromTheVersion) {
  EXPECT_EQ(packagerOf("Thread model: posix\ngcc version 12.2.0 (Debian 12.2.0-14) \n"), "Debian 12.2.0-14");
  EXPECT_EQ(packagerOf("gcc version 16.0.0 20260101 (experimental) (GCC) \n"), std::nullopt);
  EXPECT_EQ(packagerOf("Ubuntu clang version 18.1.3 (1ubuntu1)\n"), "Ubuntu");
  EXPECT_EQ(packagerOf("clang version 21.0.0git (https://github.com/llvm/llvm-project.git 1a2b)\n"),
            std::nullopt);
  EXPECT_EQ(packagerOf("clang version 19.1.7\n"), std::nullopt);
}

TEST(Upstream, OnlyWholeNamesAreScrubbed) {
  const Privacy privacy{"/home/al/", "al", "/home/al/draft"};
  EXPECT_EQ(privacy.scrubbed("/home/al/draft/reduced.c -I/home/al/x /scratch/al/gcc al@host"),
            "reduced.c -I$HOME/x /scratch/$USER/gcc $USER@host");
  const std::string innocent = "/home/alice /usr/local int al = total;";
  EXPECT_EQ(privacy.scrubbed(innocent), innocent);
  const std::string systems = "2>/dev/null -I/usr/include/dev";
  EXPECT_EQ((Privacy{"/", "dev", "/draft"}.scrubbed(systems)), systems);
}

TEST(Upstream, TheMarksOfACrashAreInItsMessages) {
  for (const char *said :
       {"during GIMPLE pass: vect\nk.c:3:1: internal compiler error: in f, at tree.cc:12\n",
        "LLVM ERROR: broken\n4.\tRunning pass 'X86 DAG' on function '@f'\n",
        "2.\tRunning pass \"sroa\" on function \"f\"\n", "PLEASE submit a bug report\n"}) {
    const Strings marks = crashMarks(said);
    EXPECT_FALSE(marks.empty());
    for (const std::string &mark : marks)
      EXPECT_THAT(said, testing::HasSubstr(mark));
  }
}

} // namespace
} // namespace wrongcode
