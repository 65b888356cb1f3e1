// What a project's build and run left untested.
#include "kernel/project/build.h"
#include "kernel/project/tree.h"
#include "kernel/test_frameworks.h"
#include "kernel/test_sources.h"
#include "support/pattern.h"
#include "support/shell.h"
#include "toolchain/compiler_family.h"
#include "toolchain/driver_call.h"
#include "toolchain/target.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

bool startsByTurningOptimisationOff(const std::string &source, Family family) {

  static const Pattern turnsOn(R"(pop_options|reset_options|optimize\W+(on|O?[123s]))");
  return hasText(source, "optimize") &&
         Pattern(
             fmt::format(R"(\A[^{{]*^\s*#\s*pragma\s+{})", compilerFamily(family).pragmaForNoOptimisation))
             .occursIn(source) &&
         !turnsOn.occursIn(source);
}

/// What passes may then be only a script, such as a check of style.
bool skipsEveryProgram(const CoverageReview &found, const std::vector<DriversTest> &tests) {
  std::map<std::string, bool> isSkipped;
  for (const DriversTest &test : tests)
    isSkipped.try_emplace(test.program, true).first->second &= test.result.status == TestResult::Skipped;
  return !found.programs.empty() &&
         std::ranges::all_of(found.programs, [&](const auto &program) { return isSkipped[program.first]; });
}

} // namespace

void ProjectBuild::review(BuildRecord record, const std::vector<fs::path> &newFiles, const Outcome &outcome,
                          const SuiteResults &suite) {
  if (tracing == Tracing::Loader) {
    record.startIsCertain = !fs::is_empty(calls());
    record.loaded.emplace();
    for (const fs::path &log : filesBelow(buildDir.path() / "loads"))
      append(*record.loaded, parseLoaderLog(tryReadFile(log).value_or("")));
    for (const fs::path &call : filesBelow(calls()))
      if (const std::string words = tryReadFile(call).value_or(""); !words.empty())
        record.loaded->push_back({words.substr(0, words.find('\0')), {}});
  }
  CoverageReview found = reviewCoverage(record);
  std::tie(trial.coverage, untested) = std::tie(found.coverage, found.foreign);
  if (!untested.empty())
    trial.notes.push_back("uses prebuilt libraries, programs or assembly, which were not tested: " +
                          abbreviate(join(untested, ", "), 1000));

  reviewNewFiles(record, newFiles, outcome);
  if (kernel.options.compareStatusOnly)
    reviewTestsThatOnlyPrint(found, newFiles, outcome, suite.ofDrivers);
  append(trial.coverage.notTested, suite.unread);
  if (skipsEveryProgram(found, suite.ofDrivers))
    trial.coverage.notTested.emplace_back("skips every test that is one of its own programs; see why");
  reviewOwnFlags(found.used);
  reviewOtherCompilers(record.untouched);
}

void ProjectBuild::reviewNewFiles(const BuildRecord &record, const std::vector<fs::path> &newFiles,
                                  const Outcome &outcome) {
  Strings results;
  for (const fs::path &file : newFiles)
    if (const fs::path name = file.lexically_relative(tree());
        mayHoldResults(name) && !isCompiledFile(file) && !record.created.contains(file) &&
        !contains(kernel.options.outputs, name.string()))
      results.push_back(name);
  std::ranges::sort(results);
  if (!project.resultFiles.empty()) // they hold timings, and are compared test by test
    return;
  if (!results.empty() && !kernel.options.compareStatusOnly)
    trial.notes.push_back(fmt::format("writes {}, which nobody compares; --output {} would",
                                      abbreviate(join(results, ", "), 200), shellQuote(results[0])));

  if (outcome.printsOnlyErrors() && !kernel.options.compareStatusOnly)
    for (const std::string &name : results)
      trial.coverage.filesOfSilentRun[name] =
          digestOf(replaceAll(tryReadFile(tree() / name).value_or(""), buildDir.path().string(), ""));

  // A test runner keeps there what its tests printed.
  std::string logs;
  for (const fs::path &file : newFiles)
    if (file.extension() == ".log" || file.filename() == "testlog.txt")
      logs += tryReadFile(file, 16 * MiB).value_or("");
  if (saysThatNoTestRan(logs))
    trial.coverage.notTested.emplace_back(
        "has a test program that runs no test; see that its filter matches one");
}

void ProjectBuild::reviewTestsThatOnlyPrint(const CoverageReview &found,
                                            const std::vector<fs::path> &newFiles, const Outcome &outcome,
                                            const std::vector<DriversTest> &ofDrivers) {
  const auto digestOfText = [&](const std::string &text) {
    return digestOf(replaceAll(text, buildDir.path().string(), ""));
  };
  std::map<std::string, std::string> printed;
  for (const DriversTest &test : ofDrivers)
    printed[test.program] += test.printed;
  Strings printers;
  for (const auto &[program, compilations] : found.programs)
    if (std::ranges::any_of(compilations, [&](const JournalEntry *entry) {
          return onlyPrints(tryReadFile(tree() / entry->source).value_or(""));
        }))
      printers.push_back(program);
  for (const std::string &program : printers)
    if (const auto log = printed.find(program); log != printed.end())
      trial.coverage.printedByTests[program] = digestOfText(log->second);
  // Without a test runner's logs, what one program printed cannot be told from the rest.
  if (!printed.empty() || printers.empty() || printers.size() < found.programs.size() ||
      saysThatTestsRan(outcome.out.read()))
    return;
  std::string all = outcome.out.read() + outcome.err.read();
  for (const fs::path &file : std::set(newFiles.begin(), newFiles.end()))
    if (file.extension() == ".log" ||
        (mayHoldResults(file.lexically_relative(tree())) && !isCompiledFile(file)))
      all += tryReadFile(file).value_or("");
  trial.coverage.printedByTests[printers[0]] = digestOfText(all);
}

void ProjectBuild::reviewOwnFlags(const std::vector<const JournalEntry *> &used) {
  for (const JournalEntry *entry : used) {
    const Args flags = withOwnFlags(config.flags, entry->ownFlags, config.asBuilt);
    trial.coverage.optimises |= asksToOptimise(flags);
    if (kernel.options.compareStatusOnly && hasFlagStarting(flags, "-DNDEBUG") &&
        !contains(flags, "-UNDEBUG") && failsOnlyByAssert(tryReadFile(tree() / entry->source).value_or("")))
      addOnce(
          trial.coverage.notTested,
          fmt::format("tests with assert in {}, which -DNDEBUG turns off; configure a build with assertions",
                      entry->source));
  }

  if (!used.empty() && std::ranges::all_of(used, [&](const JournalEntry *entry) {
        return startsByTurningOptimisationOff(tryReadFile(tree() / entry->source).value_or(""),
                                              config.toolchain->family);
      }))
    trial.coverage.nothingTested = "turns optimisation off in each of its sources; remove the pragmas";

  const auto setsItsOwn = [&](const Args &own) {
    return std::ranges::any_of(config.flags, [&](const std::string &flag) {
      return namesCpu(flag) && hasFlagStarting(own, flag.substr(0, flag.find('=') + 1));
    });
  };
  size_t sources = 0;
  size_t withMarch = 0;
  for (const JournalEntry &entry : entries)
    if (entry.isOfCell()) {
      ++sources;
      withMarch += setsItsOwn(entry.ownFlags) ? 1 : 0;
    }
  if (withMarch > 0 && !config.asBuilt) {
    trial.coverage.keepsOwnMarch = withMarch == sources;
    trial.notes.push_back(fmt::format("gives {} a -march of its own, which stays in place of the cell's",
                                      counted(withMarch, "file")));
  }
}

/// A test script may compile a program, run it and remove it.
void ProjectBuild::reviewOtherCompilers(const fs::path &untouched) {
  for (const fs::path &file : filesBelow(buildDir.path() / "others")) {
    const std::string text = file.extension() == ".call" ? tryReadFile(file).value_or("") : "";
    const auto words = split(text, '\0');
    if (words.empty())
      continue;
    const DriverCall call = parseDriverCall({words.begin() + 1, words.end()}, Language::C);
    for (const DriverCall::InputFile &source : call.sources)
      if (const fs::path name =
              (fs::path(words[0]) / source.path).lexically_normal().lexically_relative(tree());
          call.job != DriverCall::Job::Other && source.language && fs::exists(untouched / name))
        addOnce(trial.coverage.notTested, unwrappedReason(name));
  }
}

} // namespace wrongcode
