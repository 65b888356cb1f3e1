#include "compare/difference.h"

#include "compare/fortran_output.h"
#include "compare/tests.h"
#include "kernel/tests/results.h"
#include "support/pattern.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

std::optional<Difference> compareBytes(std::string_view expected, std::string_view actual,
                                       const std::string &name) {
  Difference difference;
  difference.output = name;
  difference.total = std::max(expected.size(), actual.size());
  const auto byteAt = [](std::string_view bytes, size_t i) {
    return i < bytes.size() ? fmt::format("0x{:02x}", static_cast<unsigned char>(bytes[i])) : "past the end";
  };
  for (size_t i = 0; i < difference.total; ++i)
    if ((i >= expected.size() || i >= actual.size() || expected[i] != actual[i]) &&
        ++difference.differing <= ValuesShown)
      difference.first.push_back({fmt::format("byte {}", i), byteAt(expected, i), byteAt(actual, i)});
  if (difference.first.empty())
    return std::nullopt;
  const Difference::DifferingValue &first = difference.first[0];
  difference.summary = fmt::format("{} of {} is {}, not {}; {} of {} bytes differ", first.position, name,
                                   first.actual, first.expected, difference.differing, difference.total);
  return difference;
}

std::optional<Difference> compareStream(const Text &expected, const Text &actual, const std::string &name,
                                        const KernelOptions &options, bool spellsOtherwise) {
  if (expected == actual)
    return std::nullopt;
  const std::string left = withoutIgnored(expected.read(), options);
  const std::string right = withoutIgnored(actual.read(), options);
  if (left.find('\0') != std::string::npos)
    return compareBytes(left, right, name);
  return compareText(left, spellsOtherwise ? respelled(right, left) : right, name, options.tolerance);
}

/// Programs that give their result by their exit status say there how long they took. Checks report there too.
std::optional<Difference> compareStandardError(const Text &expected, const Text &actual,
                                               KernelOptions options, bool spellsOtherwise) {
  // The monitor starts each remark with a line break of its own.
  options.ignored.insert(options.ignored.begin(), {R"(\nwrongcode\t.*\n)", R"(^wrongcode[\t:].*\n)"});
  options.ignored.emplace_back(R"((?i)(\b(took|elapsed|in|after)\b|\()[ :=]*\d+(\.\d+)? ?)"
                               R"(([num]?s|[mu]?secs?|(milli|micro|nano)?seconds?)\b)");
  if (spellsOtherwise) // each Fortran library has its own words for STOP
    options.ignored.emplace_back(
        R"(^((Fortran )?STOP|Note: The following floating|IEEE arithmetic exceptions).*$)");
  auto difference = compareStream(expected, actual, "stderr", options, spellsOtherwise);
  if (difference)
    difference->inStandardError = true;
  return difference;
}

Difference singleValue(std::string output, std::string summary, std::string expected, std::string actual) {
  Difference difference;
  difference.summary = std::move(summary);
  difference.first = {{output, std::move(expected), std::move(actual)}};
  difference.output = std::move(output);
  difference.differing = difference.total = 1;
  return difference;
}

std::optional<Difference> compareFile(const std::optional<Text> &expected, const std::optional<Text> &actual,
                                      const std::string &name, const KernelOptions &options,
                                      bool spellsOtherwise) {
  if (expected && actual)
    return compareStream(*expected, *actual, name, options, spellsOtherwise);
  if (expected)
    return singleValue(name, name + " is not written", "written", "not written");
  if (actual)
    return singleValue(name, name + " is written, which the reference does not do", "not written", "written");
  return std::nullopt;
}

std::optional<Difference> compareOutputs(const Outcome &expected, const Outcome &actual,
                                         const KernelOptions &options) {
  std::optional<Difference> difference;
  const bool spellsOtherwise =
      expected.fortranLibrary && actual.fortranLibrary && expected.fortranLibrary != actual.fortranLibrary;
  // After an error, gfortran's library prints a backtrace, and flang's none.
  if (!options.compareStatusOnly)
    difference = expected.printsOnlyErrors() && actual.printsOnlyErrors() &&
                         (!spellsOtherwise || expected.ending.succeeded())
                     ? compareStandardError(expected.err, actual.err, options, spellsOtherwise)
                     : compareStream(expected.out, actual.out, "stdout", options, spellsOtherwise);
  if (!difference && !options.compareStatusOnly && expected.linesOfRanks != actual.linesOfRanks)
    difference = singleValue("stdout", "the same lines of stdout come from other ranks",
                             join(expected.linesOfRanks, "; "), join(actual.linesOfRanks, "; "));
  for (size_t i = 0; i < options.outputs.size(); ++i) {
    auto inFile =
        compareFile(expected.files[i], actual.files[i], options.outputs[i], options, spellsOtherwise);
    if (!difference) {
      difference = std::move(inFile);
    } else if (inFile) {
      difference->otherOutputs.push_back(options.outputs[i]);
      difference->onlyFloatingPoint &= inFile->onlyFloatingPoint;
      difference->ulps =
          difference->ulps && inFile->ulps ? std::max(difference->ulps, inFile->ulps) : std::nullopt;
    }
  }
  return difference;
}

} // namespace

std::string withoutIgnored(std::string text, const KernelOptions &options) {
  for (const std::string &pattern : options.ignored)
    text = Pattern(pattern).removeFrom(text);
  return text;
}

std::string endingInWords(const Ending &ending) {
  switch (ending.kind) {
  case Ending::Kind::Exited:
    return "exits with " + toString(ending);
  case Ending::Kind::Signaled:
    return "is killed by " + toString(ending);
  case Ending::Kind::TimeLimit:
    return "does not finish in time (--timeout)";
  case Ending::Kind::OutputLimit:
    return "writes more than the output limit (--max-output)";
  case Ending::Kind::MemoryLimit:
    return "uses more than the memory limit (--max-memory)";
  case Ending::Kind::NotStarted:
    break;
  }
  return "is " + toString(ending);
}

bool isAllIgnored(const Outcome &outcome, const KernelOptions &options) {
  std::vector<Text> texts;
  if (!options.compareStatusOnly)
    texts.push_back(outcome.printsOnlyErrors() ? outcome.err : outcome.out);
  for (const std::optional<Text> &file : outcome.files)
    texts.push_back(file.value_or(Text()));
  std::erase_if(texts, [](const Text &text) { return text.empty(); });
  return !options.ignored.empty() && !texts.empty() && std::ranges::all_of(texts, [&](const Text &text) {
    return trim(withoutIgnored(text.read(), options)).empty();
  });
}

std::optional<Difference> compareOutcomes(const Outcome &expected, const Outcome &actual,
                                          const KernelOptions &options) {
  std::optional<Difference> inTests = compareTests(expected, actual, options);
  if (expected.ending != actual.ending) {
    Difference difference =
        singleValue("ending",
                    fmt::format("it {}, where the reference {}", endingInWords(actual.ending),
                                endingInWords(expected.ending)),
                    toString(expected.ending), toString(actual.ending));
    difference.inEnding = true;
    difference.standardError =
        firstLines((actual.ending.succeeded() ? expected : actual).err.read(), ValuesShown);
    if (inTests)
      std::tie(difference.summary, difference.tests, difference.testOutput) =
          std::tie(inTests->summary, inTests->tests, inTests->testOutput);
    return difference;
  }
  if (inTests)
    return inTests;
  KernelOptions withoutProgress = options;
  append(withoutProgress.ignored, progressPatternsOf(expected.tests));
  return compareOutputs(expected, actual, withoutProgress);
}

} // namespace wrongcode
