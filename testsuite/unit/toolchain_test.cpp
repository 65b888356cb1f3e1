#include "support/error.h"
#include "toolchain/dependencies.h"
#include "toolchain/diagnostics.h"
#include "toolchain/toolchain.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace wrongcode {

TEST(Flags, AReferenceKeepsWhatMayChooseTheLanguage) {
  const Args cell = {"-O3",      "-ffast-math",   "-mllvm",          "-x=1",   "--param",
                     "a=1",      "-fno-tree-vrp", "-flto=2",         "-mavx2", "-fwrapv",
                     "-fopenmp", "-funknown",     "-funsigned-char", "-D",     "-O"};
  EXPECT_EQ(referenceFlags(cell, {"-O0"}),
            (Args{"-O0", "-mavx2", "-fwrapv", "-fopenmp", "-funknown", "-funsigned-char", "-D", "-O"}));
}

TEST(Flags, ALinkKeepsWhatAddsStartUpCode) {
  EXPECT_EQ(linkFlags({"-O3", "-march=znver2", "-DA", "-ffast-math", "-Wall", "-Wl,-s", "-lz"}, "x86_64"),
            (Args{"-ffast-math", "-Wl,-s", "-lz"}));
  EXPECT_EQ(linkFlags({"-Ofast"}, "x86_64"), Args{"-Ofast"});
  EXPECT_EQ(linkFlags({"-O3", "-flto", "-fno-tree-vrp"}, "x86_64"), (Args{"-O3", "-flto", "-fno-tree-vrp"}));
}

TEST(Flags, EachLanguageGetsItsOwnStandard) {
  const Args flags = {"-std=c11", "-std=gnu++17", "-lz", "-L", "/x"};
  EXPECT_EQ(compileFlags(flags, Language::C), Args{"-std=c11"});
  EXPECT_EQ(compileFlags(flags, Language::Cxx), Args{"-std=gnu++17"});
}

TEST(Flags, PathsBecomeAbsolute) {
  EXPECT_EQ(
      userFlags({"-Iinc", "-isystem", "./sys", "-L/abs", "-DA=passwd", "-include", "passwd", "-flto=passwd"},
                "/etc"),
      (Args{"-I/etc/inc", "-isystem", "/etc/sys", "-L/abs", "-DA=passwd", "-include", "/etc/passwd",
            "-flto=passwd"}));
  EXPECT_THROW(userFlags({"-o", "x"}, "."), Error);
}

TEST(Toolchain, PatternsMatchWholeVersionParts) {
  Toolchain gcc;
  gcc.version = "12.2.0";
  gcc.target = "aarch64";
  for (const char *pattern : {"gcc", "GCC-12", "gcc-12.2", "gcc-12.2.0/aarch64"})
    EXPECT_TRUE(gcc.matches(pattern)) << pattern;
  for (const char *pattern : {"clang", "gcc-1", "gcc-12.20", "gcc-12/x86_64"})
    EXPECT_FALSE(gcc.matches(pattern)) << pattern;
  EXPECT_TRUE(isOlderVersion("9.3.0", "12.2.0"));
}

TEST(Diagnostics, TellsACrashFromAnErrorInTheProgram) {
  const Ending failed{Ending::Kind::Exited, 1};
  EXPECT_EQ(crashKind(failed, "a.c:3:1: internal compiler error: in f, at x.cc:1\n"),
            FaultKind::InternalError);
  EXPECT_EQ(crashKind(failed, "a.c:1:1: error: invalid PHI\nduring GIMPLE pass: vect\na.c:1:1: internal "
                              "compiler error: verify\n"),
            FaultKind::InternalError);
  EXPECT_EQ(crashKind({Ending::Kind::Exited, 70}, "fatal error: error in backend: Cannot select\n"),
            FaultKind::InternalError);
  EXPECT_EQ(crashKind({Ending::Kind::TimeLimit, 0}, ""), FaultKind::CompileTimeLimit);
  EXPECT_FALSE(
      crashKind(failed, "a.c:1:1: error: no\na.c:3:1: internal compiler error: Segmentation fault\n"));
  EXPECT_FALSE(crashKind(
      failed, "a.c:1:2: error: #error internal compiler error\n    1 | #error internal compiler error\n"));
}

RC_GTEST_PROP(Dependencies, EscapedNamesReadBack, ()) {
  const auto name =
      rc::gen::nonEmpty(rc::gen::container<std::string>(rc::gen::elementOf(std::string("a/ #$:'("))));
  const auto files = *rc::gen::container<Strings>(name);
  std::string rule = "a.o:";
  for (const std::string &file : files)
    rule += (*rc::gen::arbitrary<bool>() ? " \\\n " : " ") +
            replaceAll(replaceAll(replaceAll(file, " ", "\\ "), "#", "\\#"), "$", "$$");
  RC_ASSERT(parseMakeRule(rule + "\n") == files);
}

} // namespace wrongcode
