#include "kernel/test_frameworks.h"

#include "support/pattern.h"
#include "support/strings.h"

namespace wrongcode {

bool saysThatNoTestRan(const std::string &output) {
  struct Framework {
    Pattern none;
    Pattern some;
  };
  static const std::vector<Framework> frameworks = {
      {Pattern(R"( 0 tests from 0 test )"), Pattern(R"( [1-9]\d* tests? from )")}, // GoogleTest
      {Pattern(R"(test cases: +0 \||No tests ran)"),
       Pattern(R"(test cases: +[1-9]|All tests passed)")},                               // doctest, Catch2
      {Pattern(R"(^Ran 0 tests in )"), Pattern(R"(^Ran [1-9])")},                        // unittest
      {Pattern(R"(Test +#\d+: .*\*\*\*Skipped)"), Pattern(R"(Test +#\d+: .* Passed )")}, // CTest
      {Pattern(R"(# PASS: +0)"), Pattern(R"(# (PASS|XFAIL): +[1-9])")},                  // automake
      {Pattern(R"(^Ok: +0)"), Pattern(R"(^(Ok|Expected Fail): +[1-9])")}};               // Meson
  return hasAnyText(output, Words{"test", "Test", "PASS", "Ok:"}) &&
         std::ranges::any_of(frameworks, [&](const Framework &one) {
           return one.none.occursIn(output) && !one.some.occursIn(output);
         });
}

bool failsOnlyByAssert(const std::string &source) {
  static const Pattern asserts(R"(\bassert *\()");
  static const Pattern start(R"(\bint\s+main\s*\()");
  static const Pattern failsOtherwise(R"(\b(exit|abort|[A-Z_]{4,}) *\(|\breturn\s+(?!0;|EXIT_SUCCESS))");
  return asserts.occursIn(source) && start.occursIn(source) && !hasText(source, "undef NDEBUG") &&
         !failsOtherwise.occursIn(source.substr(source.rfind("main")));
}

} // namespace wrongcode
