#include "kernel/comments.h"
#include "kernel/directives.h"
#include "support/error.h"

#include <csignal>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace wrongcode {
namespace {

KernelOptions optionsIn(std::string_view source) {
  KernelOptions options;
  applySettings(options, readDirectives(source, "/k.c"));
  return options;
}

} // namespace

TEST(Directives, AreReadInAnyUsualSpelling) {
  const KernelOptions options = optionsIn("\xef\xbb\xbf// wrongcode: Tolerance=ULP=2, abs=0.5\r\n"
                                          "/* WRONGCODE : expect Undefined-Behavior odr on gcc-12, clang */\n"
                                          "int x; /// wrongcode: ends signal sigabrt");
  EXPECT_EQ(options.tolerance.ulp, 2);
  EXPECT_EQ(options.tolerance.absolute, 0.5);
  ASSERT_EQ(options.expectations.size(), 1U);
  EXPECT_EQ(options.expectations[0].verdict, Verdict::UndefinedBehavior);
  EXPECT_EQ(options.expectations[0].kind, "odr");
  EXPECT_EQ(options.expectations[0].toolchains, (Strings{"gcc-12", "clang"}));
  EXPECT_EQ(options.ending, (Ending{Ending::Kind::Signaled, SIGABRT}));
}

TEST(Directives, BadValuesAreRefused) {
  for (const std::string text :
       {"expect", "expect miscompile on", "expect miscompile on icc", "tolerance 3", "tolerance ulp=-1",
        "ends badly", "requires avx22", "flags -O3", "env A", "compare some", "targets vax"})
    EXPECT_THROW(optionsIn("// wrongcode: " + text), Error) << text;
}

TEST(Directives, CountOnlyWhereThePreprocessorWouldSeeThem) {
  const std::string yes = "// wrongcode: arg yes\n";
  const std::string no = "// wrongcode: arg no\n";
  for (const std::string &source :
       {"#if 0\n" + no + "it's\n#ifdef A\n" + no + "#endif\n" + no + "#else\n" + yes + "#endif\n",
        " # if (1) /* x */\r\n" + yes + "#elif A\n" + no + "#else\n" + no + "#endif\n",
        "#if \\\n0\n" + no + "#endif\n" + yes, "/*\n#if 0\n*/\n" + yes,
        "// " + no + "/* " + no + no + "*/" + yes,
        "// /* wrongcode: arg no */\n// wrongcode finds this\n// Wrong code: output differs at -O2\n// "
        "wrongcode compares these two\n" +
            yes,
        std::string("//\u00a0wrongcode:\u00a0arg yes"), std::string("/**\n * wrongcode: arg yes\n */")})
    EXPECT_EQ(optionsIn(source).arguments, Args{"yes"}) << source;
  EXPECT_TRUE(
      readDirectives("'''\n# wrongcode: arg no\n'''\n# # wrongcode: arg no\n", "/k.py", Language::Python)
          .empty());
  EXPECT_THROW(optionsIn("#ifdef NEVER\n" + no + "#endif"), Error);
}

TEST(Directives, ANearMissIsAnError) {
  for (const std::string text :
       {"wrongcode arg 1", "wrongcod: arg 1", "wrong-code: arg 1", "Wrong Code: ARG 1", "@wrongcode: arg 1",
        "wrongcode; arg 1", "wrongcode\uff1aarg 1", "wrongcode = arg 1", "wrongcode args 5",
        "wrongcode; tolerence ulp=2"})
    EXPECT_THROW(optionsIn("// " + text), Error) << text;
}

RC_GTEST_PROP(Directives, CountOnlyInComments, ()) {
  const Strings code = {R"("// wrongcode: arg no")",
                        R"("\" /* wrongcode: arg no */")",
                        "R\"x(\n)\"\n// wrongcode: arg no\n)x\"",
                        "'\"'",
                        "'\\''",
                        "1'000",
                        "a / b",
                        "\r\n",
                        "/* it's */",
                        "// \"\n"};
  std::string source;
  size_t real = 0;
  for (const size_t choice :
       *rc::gen::container<std::vector<size_t>>(rc::gen::inRange<size_t>(0, code.size() + 2))) {
    source += " " + (choice < code.size() ? code[choice] : "// wrongcode: arg yes\n");
    real += choice < code.size() ? 0 : 1;
  }
  RC_ASSERT(optionsIn(source).arguments == Args(real, "yes"));
}

RC_GTEST_PROP(Directives, AnyTextCanBeScanned, ()) {
  const auto source = *rc::gen::container<std::string>(rc::gen::elementOf(std::string("/*\"'\\\nR(a)")));
  for (const Comment &comment : commentLines(source))
    RC_ASSERT(hasText(split(source, '\n').at(comment.line - 1), comment.text));
}

} // namespace wrongcode
