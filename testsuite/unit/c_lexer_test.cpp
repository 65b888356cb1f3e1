#include "kernel/project/makefile.h"
#include "support/c_lexer.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace wrongcode {
namespace {

Strings tokenTexts(std::string_view text) {
  Strings texts;
  while (!text.empty())
    texts.emplace_back(takeCToken(text).text);
  return texts;
}

TEST(CLexer, KeepsLiteralsAndCommentsWhole) {
  EXPECT_EQ(tokenTexts("1'000+'\\''"), (Strings{"1'000", "+", "'\\''"}));
  EXPECT_EQ(tokenTexts("R\"x(\")//)x\"/*\"*/"), (Strings{"R\"x(\")//)x\"", "/*\"*/"}));
  EXPECT_EQ(tokenTexts("// a\\\r\nb\r\nc"), (Strings{"// a\\\r\nb", "\r\n", "c"}));
  EXPECT_EQ(tokenTexts("don't\n"), (Strings{"don", "'", "t", "\n"}));
}

TEST(CLexer, LosesNothingOfAnyText) {
  EXPECT_TRUE(rc::check([] {
    const auto text = *rc::gen::container<std::string>(rc::gen::elementOf(std::string("aR1 \"'\\/*()\r\n#")));
    RC_ASSERT(join(tokenTexts(text), "") == text);
  }));
}

TEST(Makefile, OnlyTheCompilerIsReplaced) {
  const auto edited = [](const std::string &line) {
    const auto mark = [](const std::string &compiler, Language language) {
      return (language == Language::Cxx ? "<<" : "<") + compiler + ">";
    };
    return std::string(trim(withCompilersReplaced(line, mark).text));
  };
  EXPECT_EQ(edited("CC = ccache gcc $(DEFS) -std=c99 # ours"), "CC = <gcc> $(DEFS) -std=c99 # ours");
  EXPECT_EQ(edited("export CC:=$(CROSS)g++"), "export CC:= <<$(CROSS)g++>");
  EXPECT_EQ(edited("main: CXX = $(shell which icpc) -g"), "main: CXX = <<$(shell which icpc)> -g");
  for (const char *kept :
       {"main: CC = $(CXX)", "CC += -g", "CC ?= gcc", "HOSTCC = gcc", "# CC = gcc", "all: ; make CC=gcc"})
    EXPECT_EQ(edited(kept), kept);
}

} // namespace
} // namespace wrongcode
