#include "kernel/test_frameworks.h"

#include "support/pattern.h"

namespace wrongcode {
namespace {

struct TestFramework {
  Pattern none;
  Pattern some;
};

template <class Test> bool anyFramework(const std::string &output, Test test) {
  static const std::vector<TestFramework> frameworks = {
      {Pattern(R"( 0 tests from 0 test )"), Pattern(R"( [1-9]\d* tests? from )")}, // GoogleTest
      {Pattern(R"(test cases: +0 \||No tests ran)"),
       Pattern(R"(test cases: +[1-9]|All tests passed \()")}, // doctest, Catch2
      {Pattern(R"(^Ran \d+ tests? in )"),
       Pattern(R"(^Ran ([1-9]\d*) .*\n(?!\nOK \(skipped=\1\)))")},    // unittest
      {Pattern(R"( tests? collected in )"), Pattern(R"(\d passed)")}, // pytest --collect-only
      {Pattern(R"(Test +#\d+: .*\*\*\*Skipped)"), Pattern(R"(Test +#\d+: .* Passed )")}, // CTest
      {Pattern(R"(# PASS: +0)"), Pattern(R"(# (PASS|XFAIL): +[1-9])")},                  // automake
      {Pattern(R"(^Ok: +0)"), Pattern(R"(^(Ok|Expected Fail): +[1-9])")}};               // Meson
  return hasAnyText(output, Strings{"test", "Test", "PASS", "Ok:"}) && std::ranges::any_of(frameworks, test);
}

} // namespace

bool saysThatNoTestRan(const std::string &output) {
  return anyFramework(output, [&](const TestFramework &one) {
    return one.none.occursIn(output) && !one.some.occursIn(output);
  });
}

bool saysThatTestsRan(const std::string &output) {
  return anyFramework(output, [&](const TestFramework &one) { return one.some.occursIn(output); });
}

std::map<std::string, std::string> linesOfFailure(const std::string &output) {
  static const Pattern failure(
      R"((?i)\b(fail(s|ed|ures?)?|not ok|skipped|assertion|aborted|segmentation fault|illegal instruction)\b)");
  // Times, seeds, addresses and paths may vary. A count matters only in whether it is 0.
  static const Pattern varying(R"(\S*/\S*|[\d.]+ ?[num]?s\b|\b(?!0\b(?!\.\d))[\w.]*\d[\w.]*)");
  // A numerical test that passes uses these words too, and its error may be 0 in one build only.
  static const Pattern complaint(R"((?i)\b(error|mismatch|wrong|incorrect|expected)\b)");
  static const Pattern anyNumber(R"(\S*[/\d]\S*|\s)");
  std::map<std::string, std::string> lines;
  for (const std::string_view line : split(output, '\n'))
    if (const std::string text(trim(line)); failure.occursIn(text))
      lines.emplace(varying.removeFrom(text), text);
    else if (complaint.occursIn(text))
      lines.emplace(anyNumber.removeFrom(text), text);
  return lines;
}

} // namespace wrongcode
