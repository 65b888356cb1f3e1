// Reads the logs of CTest, Meson and automake.
#include "kernel/tests/readers.h"
#include "support/pattern.h"

#include <map>
#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

/// The log calls a skipped or missing test passed, and does not tell a crash from a failure. The console does.
std::map<std::string, TestResult::TestStatus> statusesOnCtestsConsole(std::string_view printed) {
  static const Pattern starts(R"(^ +Start +\d+: (.*))");
  static const Pattern ends(R"(^ *\d+/\d+ +Test +#\d+: (.*?) \.* *(?:\*\*\*(.*)|Passed ))");
  std::map<std::string, TestResult::TestStatus> statuses;
  for (const std::string_view line : split(printed, '\n'))
    if (const Strings start = starts.groupsIn(line); !start.empty())
      statuses[start[1]] = TestResult::Crashed;
    else if (const Strings end = ends.groupsIn(line); end.empty())
      continue;
    else if (startsWithAny(end[2], Strings{"Skipped", "Not Run (Disabled)"}))
      statuses[end[1]] = TestResult::Skipped;
    else if (!startsWithAny(end[2], Strings{"Exception", "Timeout"}))
      statuses[end[1]] = end[2].empty() ? TestResult::Passed : TestResult::Failed;
  return statuses;
}

void readCtestLog(std::string_view log, std::vector<DriversTest> &tests) {
  constexpr std::string_view command = "Command: \"";
  static const Pattern starts(R"(^\d+/\d+ Test: (.*))");
  const size_t before = tests.size();
  bool isInOutput = false;
  for (const std::string_view line : split(log, '\n'))
    if (isInOutput) {
      isInOutput = line != "<end of output>";
      if (isInOutput && !(tests.back().printed.empty() && line.starts_with("-----")))
        (tests.back().printed += line) += '\n';
    } else if (const Strings start = starts.groupsIn(line); !start.empty()) {
      tests.push_back({{{TestRunner::CTest, start[1]}}, "", ""});
    } else if (tests.size() == before) {
      continue;
    } else if (line.starts_with(command)) {
      tests.back().program = fs::path(split(line.substr(command.size()), '"').at(0)).filename();
    } else if (line == "Test Failed." || line == "Test Fail Reason:") {
      tests.back().result.status = TestResult::Failed;
    } else {
      isInOutput = line == "Output:";
    }
}

void readMesonLog(std::string_view log, std::vector<DriversTest> &tests) {
  static const std::map<std::string, TestResult::TestStatus> statuses = {
      {"OK", TestResult::Passed},
      {"SKIP", TestResult::Skipped},
      {"EXPECTEDFAIL", TestResult::FailedAsExpected},
      {"TIMEOUT", TestResult::Crashed}};
  for (const std::string_view line : split(log, '\n')) {
    const auto test = nlohmann::json::parse(line, nullptr, false);
    if (!test.is_object())
      continue;
    const auto known = statuses.find(test.value("result", ""));
    const auto failure =
        test.value("returncode", nlohmann::json()) < 0 ? TestResult::Crashed : TestResult::Failed;
    const auto command = test.value("command", nlohmann::json()); // null if it cannot be run
    tests.push_back(
        {{{TestRunner::Meson, test.value("name", "")}, known != statuses.end() ? known->second : failure},
         fs::path(command.empty() ? "" : command.at(0).get<std::string>()).filename(),
         test.value("stdout", "") + test.value("stderr", "")});
  }
}

DriversTest readAutomakeResult(const fs::path &file, const fs::path &top) {
  static const Pattern lastLine(R"(^[A-Z]+ (.*) \(exit status: (\d+)\)\n\z)");
  constexpr int shellsStatusOfSignal = 128;
  DriversTest test{
      {{TestRunner::Automake, file.lexically_relative(top).replace_extension()}, TestResult::Skipped},
      file.stem(),
      tryReadFile(fs::path(file).replace_extension(".log")).value_or("")};
  const std::string results = tryReadFile(file).value_or("");
  for (const auto &[word, status] : {std::pair("PASS", TestResult::Passed),
                                     {"XFAIL", TestResult::FailedAsExpected},
                                     {"FAIL", TestResult::Failed},
                                     {"XPASS", TestResult::Failed},
                                     {"ERROR", TestResult::Failed}})
    if (hasText(results, std::string(":test-result: ") + word))
      test.result.status = status;
  if (const Strings last = lastLine.groupsIn(test.printed); !last.empty()) {
    test.result.id.driversName = (file.parent_path() / fs::path(last[1]).filename()).lexically_relative(top);
    if (test.result.fails() && parseNumber<int>(last[2]) > shellsStatusOfSignal)
      test.result.status = TestResult::Crashed;
  }
  return test;
}

} // namespace

std::vector<DriversTest> readDrivers(std::string_view printed, const std::vector<fs::path> &written,
                                     const fs::path &top) {
  std::vector<DriversTest> tests;
  for (const fs::path &file : written)
    if (file.filename() == "LastTest.log" || file.filename() == "LastTest.log.tmp")
      readCtestLog(tryReadFile(file).value_or(""), tests);
    else if (file.filename() == "testlog.json")
      readMesonLog(tryReadFile(file).value_or(""), tests);
    else if (file.extension() == ".trs")
      tests.push_back(readAutomakeResult(file, top));
  if (hasText(printed, "Test project ")) {
    auto statuses = statusesOnCtestsConsole(printed);
    for (DriversTest &test : tests)
      if (const auto said = statuses.extract(test.result.id.driversName))
        test.result.status = said.mapped();
    for (const auto &[name, status] : statuses)
      tests.push_back({{{TestRunner::CTest, name}, status}, "", ""});
  }
  // They may end in any order.
  std::ranges::stable_sort(tests, {}, [](const DriversTest &test) { return test.result.id; });
  return tests;
}

} // namespace wrongcode
