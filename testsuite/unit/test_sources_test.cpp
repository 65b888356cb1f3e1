#include "kernel/test_sources.h"

#include <gtest/gtest.h>

namespace wrongcode {
namespace {

std::string programWith(const std::string &body, const std::string &top = "") {
  return top + "\nint main(int count, char **words) {\n" + body + "\n}\n";
}

TEST(TestSources, SettingUpIsNoWayToFail) {
  for (const std::string setUp :
       {"", "if (count > 1) return 2;", "assert(count == 2);",
        R"(if (count != 2) { fputs("usage", stderr); exit(2); })",
        "char *p = (char *)malloc(9); assert(p != NULL);", "FILE *f = tmpfile();\nif (!f) exit(1);",
        R"(if (pipe(ends) < 0) { perror("pipe"); return 1; })", R"(if (getenv("STRICT")) return bad;)"}) {
    EXPECT_TRUE(onlyPrints(programWith(setUp + "show(value());"))) << setUp;
    EXPECT_FALSE(failsOnlyByAssert(programWith(setUp + "show(value());"))) << setUp;
    EXPECT_TRUE(failsOnlyByAssert(programWith(setUp + "assert(value());"))) << setUp;
  }
}

TEST(TestSources, ATestOfAResultIsOne) {
  for (const std::string check :
       {"if (!value()) return 1;", "return value();", "check(value() == 4);", "if (!value()) throw 1;",
        "if (!value()) __builtin_trap();", "CHECK(value());", "if (counted != 2) exit(1);",
        "char *p = malloc(9); if (!fill(p)) abort();", "int *p = malloc(9); if (!ready) return 1;"}) {
    EXPECT_FALSE(onlyPrints(programWith(check))) << check;
    EXPECT_FALSE(failsOnlyByAssert(programWith("assert(value());" + check))) << check;
  }
  EXPECT_FALSE(onlyPrints("int value(void) { return 0; }"));
}

TEST(TestSources, AMacroCanStandForAssert) {
  EXPECT_TRUE(failsOnlyByAssert(programWith("CHECK(value());", "#define CHECK(x) assert(x)")));
  EXPECT_TRUE(failsOnlyByAssert(programWith("CHECK(value());", "#define CHECK assert")));
  EXPECT_FALSE(onlyPrints(programWith("CHECK(value());", "#define CHECK(x) assert(x)")));
  EXPECT_FALSE(
      failsOnlyByAssert(programWith("CHECK(value());", "#define CHECK(x) assert(x); if (!(x)) abort()")));
  EXPECT_FALSE(
      failsOnlyByAssert(programWith("CHECK(value());", "#ifdef NDEBUG\n#define CHECK(x) if (!(x)) abort()\n"
                                                       "#else\n#define CHECK(x) assert(x)\n#endif")));
  EXPECT_FALSE(failsOnlyByAssert(programWith("assert(value());", "#undef NDEBUG")));
}

} // namespace
} // namespace wrongcode
