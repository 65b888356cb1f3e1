#include "kernel/project/build.h"

#include "kernel/project/tree.h"
#include "kernel/project/users_paths.h"
#include "support/error.h"
#include "support/open_watcher.h"
#include "support/shell.h"

#include <set>

namespace wrongcode {
namespace {

/// From the first line that speaks of an error, or else the last lines.
std::string tellingLines(const ProcessResult &result) {
  constexpr ptrdiff_t linesShown = 7;
  const auto lines = split(trim(result.err.empty() ? result.out : result.err), '\n');
  auto first = std::ranges::find_if(lines, [](auto line) { return hasText(lowerCase(line), "error"); });
  first = std::min(first, lines.end() - std::min(linesShown, std::ssize(lines)));
  return join(Words(first, first + std::min(linesShown, lines.end() - first)), "\n");
}

std::string withoutRepeatedLines(const std::string &text) {
  std::set<std::string_view> seen;
  std::string kept;
  for (const std::string_view line : split(text, '\n'))
    if (seen.insert(line).second)
      (kept += line) += '\n';
  return kept;
}

/// A configure script of the project's own removes its trial programs, sources and all.
void dropTrialPrograms(std::vector<JournalEntry> &entries, const fs::path &tree) {
  std::set<Digest> gone;
  for (const JournalEntry &entry : entries)
    if (!entry.isLink() && !fs::exists(tree / entry.source))
      gone.insert(entry.made);
  std::erase_if(entries, [&](const JournalEntry &entry) {
    return !fs::exists(tree / entry.output) && std::ranges::any_of(entry.inputs, [&](const LinkInput &input) {
      return gone.contains(input.content);
    });
  });
  for (const JournalEntry &entry : entries)
    for (const LinkInput &input : entry.inputs)
      gone.erase(input.content);
  std::erase_if(entries, [&](const JournalEntry &entry) {
    return gone.contains(entry.made) && !fs::exists(tree / entry.source);
  });
}

const fs::path &firstCopyOf(Workbench &bench, const Project &project) {
  return bench.projectCopies.get(project.directory, [&] {
    fs::path folder = bench.executor.lastingFolder();
    copyProject(project.directory, folder);
    return folder;
  });
}

Digest keyOfTrial(const Kernel &kernel, const Setup &setup) {
  Hasher key;
  key.add(kernel.name).add(setup.toolchain->fingerprint).add(setup.toolchain->id()).add(setup.flags);
  key.add(setup.runner.command).add(setup.environment).add(setup.frontEnd != nullptr ? "checked" : "");
  key.add(std::to_string(setup.timeout.value_or(Seconds(0)).count()));
  key.add(kernel.project->otherFlags.value_or(setup.flags));
  for (const auto *sources : {&kernel.sources, &setup.extraSources})
    for (const Source &source : *sources)
      key.add(source.path.string())
          .add(source.unit)
          .add(source.text.value_or(""))
          .add(source.flags.value_or(setup.flags));
  return key.digest();
}

} // namespace

ProjectBuild::ProjectBuild(Workbench &bench, const Kernel &kernel, const Setup &setup, bool tracesCalls)
    : ProjectBuild(bench, kernel, setup, tracesCalls, leftoversOf(bench, kernel, setup)) {}

const Words &ProjectBuild::leftoversOf(Workbench &bench, const Kernel &kernel, const Setup &setup) {
  return bench.projectLeftovers.get(kernel.name, [&] {
    const fs::path &copy = firstCopyOf(bench, *kernel.project);
    const auto isLibrary = [](const fs::directory_entry &file) {
      return file.path().extension() == ".a" || file.path().extension() == ".so";
    };
    if (std::ranges::none_of(fs::recursive_directory_iterator(copy), isLibrary))
      return Words();
    const Setup plain{setup.toolchain, referenceFlags(setup.flags, {"-O0", "-ffp-contract=off"}),
                      setup.runner};
    const auto tryWithout = [&](const Words &leftOut) {
      const ProjectBuild build(bench, kernel, plain, false, leftOut);
      return std::pair(build.trial.outcome, build.untested());
    };
    auto [before, used] = tryWithout({});
    std::erase_if(
        used, [&](const std::string &name) { return name.starts_with('/') || !isCompiledFile(copy / name); });
    const auto after = before && !used.empty() ? tryWithout(used).first : nullptr;
    return after && after->ending == before->ending ? used : Words();
  });
}

ProjectBuild::ProjectBuild(Workbench &bench, const Kernel &kernel, const Setup &setup, bool tracesCalls,
                           const Words &leftOut)
    : bench(bench), kernel(kernel), project(*kernel.project), setup(setup), place(bench.executor) {
  Plan extras{bench.builder.steps({setup.toolchain, runtimeSources(), {}, false})};
  extras.steps.pop_back();
  trial = bench.executor.trial(extras);
  if (!trial.built())
    return;
  copyProject(firstCopyOf(bench, project), tree(), project.directory);
  for (const std::string &name : leftOut)
    fs::remove(tree() / name);
  for (const char *name : {"bin", "journal", "logs", "calls"})
    makeFolders(place.path() / name);
  WrapperOrders given = orders(tracesCalls);
  for (const StepResult &step : std::exchange(trial.steps, {})) {
    given.extraObjects.push_back(place.path() / fmt::format("runtime{}.o", given.extraObjects.size()));
    if (!place.fetch(step.output, given.extraObjects.back()))
      throw Error("the cache lost an object as soon as it was built; raise --cache-size");
  }
  writeOrders(place.path() / "orders", given);
  installTools();

  const std::optional<StepResult> failure = buildAndRun();
  std::map<std::string, const JournalEntry *> byUnit;
  std::string linkMessages;
  for (const JournalEntry &entry : entries) {
    byUnit[entry.unit()] = byOutput[entry.made] = &entry;
    linkMessages += entry.isLink() ? entry.err : "";
  }
  for (const Source &source : kernel.sources) {
    if (failure && failed && failed->unit() == source.unit)
      break;
    const auto found = byUnit.find(source.unit);
    trial.steps.push_back(found != byUnit.end() ? resultOf(*found->second) : StepResult());
  }
  trial.steps.push_back(failure.value_or(StepResult{{}, {}, place.keep(linkMessages), {}, {}}));
  if (!failure)
    noteWhatWasNotTested();
}

Words ProjectBuild::inCopy(const Words &command) const {
  Words words = {"/usr/bin/env", "--"}; // which looks the program up on the PATH that it is given
  for (const std::string &word : command)
    words.push_back(withFolderMoved(word, project.directory, tree()));
  return words;
}

std::optional<StepResult> ProjectBuild::buildAndRun() {
  for (const Words &command : project.build) {
    const ProcessResult result = place.build(inCopy(command), environment(), tree());
    const std::optional<StepResult> compilers = takeEntries();
    if (!result.ending.succeeded())
      return compilers.value_or(failureSaying(fmt::format("`{}` ended with {}:\n{}", shellJoin(command),
                                                          toString(result.ending), tellingLines(result))));
  }
  RunStep step = runStepOf(kernel, setup);
  step.command = (setup.runner.inherited ? setup.runner.command : Words()) +
                 inCopy(project.run + kernel.options.arguments);
  step.environment = environment();
  step.timeout = setup.timeout.value_or(timeLimitFor(bench, kernel));
  const OpenWatcher watcher(runnableFiles());
  Outcome outcome = place.run(step, tree());
  if (auto compilers = takeEntries(); compilers && !outcome.ending.succeeded())
    return compilers;
  dropTrialPrograms(entries, tree());
  if (std::ranges::none_of(entries,
                           [](const JournalEntry &entry) { return entry.kind <= JournalEntry::Cxx; }))
    return failureSaying(
        "the build compiled nothing through $CC or $CXX, so no flag of a cell was used; have it "
        "take its compilers from those variables");
  if (const std::string trouble = reviewWhatRan(watcher.openedOrNew(runnableFiles())); !trouble.empty())
    return failureSaying(trouble);
  UsersPaths paths(tree(), project.directory);
  for (const JournalEntry &entry : entries)
    paths.learn(entry);
  outcome.err = place.keep(paths.in(reportsOfChecks() + outcome.err.read()));
  trial.outcome = std::make_shared<const Outcome>(std::move(outcome));
  return std::nullopt;
}

/// Gives the last that failed.
std::optional<StepResult> ProjectBuild::takeEntries() {
  failed.reset();
  for (JournalEntry &entry : takeFromJournal(place.path() / "journal"))
    if (entry.ending.succeeded())
      entries.push_back(std::move(entry));
    else if (entry.isLink() || fs::exists(tree() / entry.source))
      failed = std::move(entry);
  return failed ? std::optional(resultOf(*failed)) : std::nullopt;
}

StepResult ProjectBuild::resultOf(const JournalEntry &entry) {
  UsersPaths paths(tree(), project.directory);
  paths.learn(entry);
  return {entry.ending, place.keep(paths.in(entry.out)), place.keep(paths.in(entry.err)), entry.made, {}};
}

StepResult ProjectBuild::failureSaying(const std::string &message) {
  return {{Ending::Kind::Exited, 1}, {}, place.keep("error: " + message), {}, {}};
}

std::string ProjectBuild::reportsOfChecks() const {
  std::vector<fs::path> logs(fs::directory_iterator(place.path() / "logs"), {});
  std::ranges::sort(logs);
  std::string reports;
  for (const fs::path &log : logs) {
    const std::string text = tryReadFile(log).value_or("");
    reports += log.has_extension() ? text : withoutRepeatedLines(text);
  }
  return reports;
}

Trial tryProject(Workbench &bench, const Kernel &kernel, const Setup &setup) {
  const auto build = [&] { return ProjectBuild(bench, kernel, setup).trial; };
  return setup.fresh ? build() : bench.projectTrials.get(keyOfTrial(kernel, setup), build);
}

} // namespace wrongcode
