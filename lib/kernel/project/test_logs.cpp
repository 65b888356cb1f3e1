#include "kernel/project/test_logs.h"

#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

using PrintedByTest = std::multimap<std::string, std::string>;

void readCtestLog(std::string_view log, PrintedByTest &tests) {
  constexpr std::string_view command = "Command: \"";
  std::string program;
  std::optional<std::string> output;
  for (const std::string_view line : split(log, '\n'))
    if (output && line == "<end of output>")
      tests.emplace(program, *std::exchange(output, std::nullopt));
    else if (output)
      (*output += line) += '\n';
    else if (line.starts_with(command))
      program = fs::path(split(line.substr(command.size()), '"').at(0)).filename();
    else if (line == "Output:")
      output.emplace();
}

void readMesonLog(std::string_view log, PrintedByTest &tests) {
  for (const std::string_view line : split(log, '\n'))
    if (const auto test = nlohmann::json::parse(line, nullptr, false); test.is_object())
      if (const Args command = test.value("command", Args()); !command.empty())
        tests.emplace(fs::path(command[0]).filename(), test.value("stdout", "") + test.value("stderr", ""));
}

} // namespace

std::map<std::string, std::string> printedByEachTest(const std::vector<fs::path> &files) {
  PrintedByTest tests;
  for (const fs::path &file : files)
    if (file.filename() == "LastTest.log")
      readCtestLog(tryReadFile(file).value_or(""), tests);
    else if (file.filename() == "testlog.json")
      readMesonLog(tryReadFile(file).value_or(""), tests);
    else if (file.extension() == ".trs")
      tests.emplace(file.stem(), tryReadFile(fs::path(file).replace_extension(".log")).value_or(""));
  // Tests that share a program may end in any order.
  std::vector<std::pair<std::string, std::string>> sorted(tests.begin(), tests.end());
  std::ranges::sort(sorted);
  std::map<std::string, std::string> printed;
  for (const auto &[program, text] : sorted)
    printed[program] += text;
  return printed;
}

} // namespace wrongcode
