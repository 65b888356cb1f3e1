// Reads the Test Anything Protocol.
#include "kernel/tests/readers.h"
#include "support/pattern.h"

#include <fmt/format.h>
#include <map>

namespace wrongcode {

std::vector<TestResult> readTap(std::string_view text) {
  static const Pattern plan(R"(^1\.\.(\d+)|^TAP version |^Bail out!)");
  static const Pattern result(
      R"(^(?|(not )?| +(not ))ok\b *(\d*)[ -]*(.*?) *(?:# *(?i:(skip|todo)).*)?\r?$)");
  const Strings planned = plan.groupsIn(text);
  if (planned.empty())
    return {};
  std::vector<TestResult> tests;
  std::map<std::string, size_t> uses;
  const auto add = [&](std::string name, TestResult::TestStatus status) {
    if (const size_t use = ++uses[name]; use > 1)
      name += fmt::format(" ({})", use);
    tests.push_back({{.framework = TestRunner::Tap, .frameworksName = std::move(name)}, status});
  };
  bool isInDiagnostics = false;
  for (const std::string_view line : split(text, '\n'))
    if (const Strings found = result.groupsIn(line); !found.empty()) {
      const std::string directive = lowerCase(found[4]);
      // Whether a subtest fails the run is for its parent to say.
      const auto failure =
          directive == "todo" || line.starts_with(' ') ? TestResult::FailedAsExpected : TestResult::Failed;
      add(!found[3].empty()   ? found[3]
          : !found[2].empty() ? found[2]
                              : std::to_string(tests.size() + 1),
          directive == "skip" ? TestResult::Skipped
          : found[1].empty()  ? TestResult::Passed
                              : failure);
      isInDiagnostics = true;
    } else if (line.starts_with("Bail out!")) {
      add("Bail out!", TestResult::Crashed);
      std::tie(tests.back().message, tests.back().stopsLaterTests) = std::pair(std::string(line), true);
      break;
    } else if (isInDiagnostics = isInDiagnostics && (line.starts_with('#') || line.starts_with(' '));
               isInDiagnostics) {
      (tests.back().message += line) += '\n';
    }
  if (tests.empty() && planned[1] == "0")
    add("", TestResult::Skipped);
  return tests;
}

} // namespace wrongcode
