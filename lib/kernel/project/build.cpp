#include "kernel/project/build.h"

#include "execute/machine_trouble.h"
#include "kernel/project/configure_steps.h"
#include "kernel/project/repository.h"
#include "kernel/project/tree.h"
#include "kernel/project/users_paths.h"
#include "kernel/test_frameworks.h"
#include "support/confinement.h"
#include "support/error.h"
#include "support/open_watcher.h"
#include "support/resources.h"
#include "support/shell.h"
#include "toolchain/mpi.h"

#include <set>

namespace wrongcode {
namespace {

/// From the first line that speaks of an error, or else the last lines. A Python traceback ends in its cause.
std::string tellingLines(const ProcessResult &result) {
  constexpr ptrdiff_t linesShown = 7;
  const auto lines = split(trim(result.err.empty() ? result.out : result.err), '\n');
  auto first = std::ranges::find_if(lines, [](auto line) { return hasText(lowerCase(line), "error"); });
  if (contains(lines, "Traceback (most recent call last):"))
    first = lines.end();
  first = std::min(first, lines.end() - std::min(linesShown, std::ssize(lines)));
  return join(Strings(first, first + std::min(linesShown, lines.end() - first)), "\n");
}

std::string withoutRepeatedLines(const std::string &text) {
  std::set<std::string_view> seen;
  std::string kept;
  for (const std::string_view line : split(text, '\n'))
    if (seen.insert(line).second)
      (kept += line) += '\n';
  return kept;
}

std::vector<fs::path> without(std::vector<fs::path> files, const std::vector<fs::path> &others) {
  const std::set<fs::path> known(others.begin(), others.end());
  std::erase_if(files, [&](const fs::path &file) { return known.contains(file); });
  return files;
}

} // namespace

const fs::path &ProjectBuild::firstCopyOf(Session &session, const Project &project) {
  return session.lastingPaths.get(project.directory, [&] {
    fs::path folder = session.executor.lastingFolder();
    copyProject(project.directory, folder);
    return folder;
  });
}

ProjectBuild::ProjectBuild(Session &session, const Kernel &kernel, const BuildConfig &config, Tracing tracing)
    : ProjectBuild(session, kernel, config, tracing, leftoversOf(session, kernel, config)) {}

ProjectBuild::ProjectBuild(Session &session, const Kernel &kernel, const BuildConfig &config, Tracing tracing,
                           Leftovers leftovers)
    : session(session), kernel(kernel), project(*kernel.project), config(config), tracing(tracing),
      leftovers(std::move(leftovers)), buildDir(session.executor),
      history(*session.projectHistories.get(kernel.name, std::make_shared<ProjectHistory>)) {
  chooseShortcuts();
  Plan extras{session.builder.steps({config.toolchain, runtimeSources(), {}, false})};
  extras.steps.pop_back();
  trial = session.executor.trial(extras);
  if (!trial.built())
    return;
  copyProject(firstCopyOf(session, project), tree(), project.directory);
  // The copy is the top of its working tree, so its index has to list the project's files from there.
  if (const fs::path within = copyRepository(project.directory, tree()); !within.empty()) {
    fs::remove(tree() / ".git/index");
    buildDir.build({"/usr/bin/env", "git", "--git-dir=.git", "read-tree", "HEAD:" + within.string()},
                   {"GIT_INDEX_FILE=" + (tree() / ".git/index").string()}, tree());
  }
  setLeftoversAside();
  for (const auto &[name, text] : project.patched)
    writeFile(tree() / name, withFolderMoved(text, project.directory, tree()));
  for (const char *name :
       {"bin", "journal", "logs", "calls", "loads", "c", "c++", "f95", "others", "units", "marks", "ranks"})
    makeFolders(buildDir.path() / name);
  WrapperOrders given = orders();
  provideRuntime(given);
  writeOrders(given);
  installTools();
  redirectMakefiles();

  std::vector<fs::path> data = watchesData() ? filesBelow(tree()) : std::vector<fs::path>();
  std::erase_if(data, isCodeOrRecipe);
  const OpenWatcher watcher(data);
  const std::optional<StepResult> failure = buildAndRun(given);
  reviewShortcuts(failure.has_value());
  std::map<std::string, const JournalEntry *> byUnit;
  std::string linkMessages;
  for (const JournalEntry &entry : entries) {
    byUnit[entry.unit()] = &entry;
    linkMessages += entry.isLink() ? entry.err : "";
  }
  for (const Source &source : kernel.sources) {
    if (failure && failed && failed->unit() == source.unit)
      break;
    const auto found = byUnit.find(source.unit);
    trial.steps.push_back(found != byUnit.end() ? resultOf(*found->second) : StepResult());
  }
  // As a compiler's step does, the last one shows the code and the functions that were optimised against orders.
  Hasher code;
  std::string printed;
  for (const auto &[unit, entry] : byUnit) {
    code.add(entry->isLink() ? "" : entry->made);
    printed += entry->out;
  }
  trial.steps.push_back(failure.value_or(StepResult{{},
                                                    buildDir.keep(printed),
                                                    buildDir.keep(linkMessages),
                                                    code.digest(),
                                                    {},
                                                    usersFilesRead(watcher.opened(data))}));
}

std::shared_ptr<const Strings> ProjectBuild::usersFilesRead(const std::vector<fs::path> &openedData) const {
  std::set<std::string> files;
  for (const fs::path &file : openedData)
    files.insert(project.directory / file.lexically_relative(tree()));
  for (const JournalEntry &entry : entries) {
    for (const std::string &file : entry.outsideFiles)
      if (!isWithin(file, buildDir.path()))
        files.insert(file);
    for (const LinkInput &input : entry.inputs)
      if (input.name.starts_with('/') && input.content.empty())
        files.insert(input.name);
  }
  return usersFilesAmong({files.begin(), files.end()});
}

/// Only the matrix's own trials are recorded, and those come before any survey.
bool ProjectBuild::watchesData() const {
  return session.executor.settings().watchesProjectData && !project.surveyed;
}

Args ProjectBuild::confined(const Args &command) const {
  return Args{ownProgram(), std::string(ConfineOption), project.directory,
              fs::canonical(buildDir.cacheFolder() / Store::Name)} +
         command;
}

Args ProjectBuild::inCopy(const Args &command) const {
  Args words;
  for (const std::string &word : command)
    words.push_back(withFolderMoved(word, project.directory, tree()));
  return confined(words);
}

std::optional<StepResult> ProjectBuild::build(std::span<const Args> commands) {
  for (const Args &command : commands) {
    const ProcessResult result = buildDir.build(inCopy(command), environment(), tree());
    const std::optional<StepResult> compilers = takeEntries();
    if (!result.ending.succeeded())
      return compilers.value_or(failureSaying(fmt::format("`{}` ended with {}:\n{}", shellJoin(command),
                                                          toString(result.ending), tellingLines(result))));
  }
  return std::nullopt;
}

size_t ProjectBuild::countNeighbours() const {
  return static_cast<size_t>(std::distance(fs::directory_iterator(buildDir.path()), {}));
}

/// A fresh trial looks for what varies, and that may be something that a configure script writes.
std::optional<StepResult> ProjectBuild::configure(std::span<const Args> commands,
                                                  const WrapperOrders &given) {
  if (commands.empty() || config.fromScratch || (config.fresh && !project.shortcuts) || watchesData())
    return build(commands);
  Hasher key;
  key.add(kernel.name).add(tree().string()).add(config.toolchain->fingerprint).add(environment());
  key.add(given.c.command)
      .add(given.cxx.command)
      .add(given.fortran.command)
      .add(given.probeFlags)
      .add(given.runner);
  key.add(leftovers.removed).add(leftovers.touchesSources ? "touched" : "");
  for (const auto &[name, text] : project.patched)
    key.add(name.string()).add(text);
  const fs::path saved =
      session.lastingPaths.get(key.digest(), [&] { return session.executor.lastingFolder() / "configured"; });
  if (fs::exists(saved)) {
    TreeChanges::restore(saved, tree());
    return std::nullopt;
  }
  const TreeChanges changes(tree());
  const size_t neighboursBefore = countNeighbours();
  std::optional<StepResult> failure = build(commands);
  if (!failure && !fs::exists(given.dependentMark()) && countNeighbours() == neighboursBefore)
    changes.save(saved);
  return failure;
}

std::optional<StepResult> ProjectBuild::buildWhole(const WrapperOrders &given) {
  const auto changes = given.recordsCalls ? std::optional(TreeChanges(tree())) : std::nullopt;
  const size_t neighboursBefore = countNeighbours();
  const std::span commands(project.build);
  const size_t configuring = countConfigureSteps(project.build);
  if (auto failure = configure(commands.first(configuring), given))
    return failure;
  if (auto failure = build(commands.subspan(configuring)))
    return failure;
  if (changes)
    saveRecording(*changes, given, countNeighbours() == neighboursBefore);
  return std::nullopt;
}

std::optional<StepResult> ProjectBuild::buildAndRun(const WrapperOrders &given) {
  const int64_t started = Snapshot::now();
  if (auto failure = toUpdate ? buildFromRecording(given) : buildWhole(given))
    return failure;
  findMissedSources();
  if (isOnlyForRecording() || !missed.empty())
    return std::nullopt;
  auto generated = project.shortcuts ? std::map<std::string, Digest>() : filesGenerated(tree(), entries);
  RunStep step = runStepOf(kernel, config);
  step.command = commandOfRun();
  step.environment = environmentOfRun();
  step.timeout = config.timeout.value_or(timeLimitFor(session, kernel));
  const std::vector<fs::path> filesBefore = filesBelow(tree());
  std::map<fs::path, fs::file_time_type> timesBefore;
  for (const fs::path &file : filesBefore)
    timesBefore[file] = fs::last_write_time(file);
  std::vector<fs::path> runnable = runnableAmong(filesBefore);
  for (const JournalEntry &entry : entries)
    if (entry.isLink() && entry.output.starts_with('/')) // as with `cmake -B ../build`
      runnable.emplace_back(entry.output);
  const size_t entriesBefore = entries.size();
  if (tracing == Tracing::Loader) // what the build itself has started does not count
    for (const fs::path &call : filesBelow(calls()))
      fs::remove(call);
  const OpenWatcher watcher(runnable);
  takeLinesOfRanks(buildDir.path() / "ranks"); // those of the build
  Outcome outcome = buildDir.run(step, tree());
  outcome.linesOfRanks = takeLinesOfRanks(buildDir.path() / "ranks");
  const std::vector<fs::path> opened = watcher.opened(runnable);
  noteFilesUsed(opened);
  if (auto compilers = takeEntries(); compilers && !outcome.ending.succeeded())
    return compilers;

  BuildRecord record{tree(), firstCopyOf(session, project), entries, started, {opened.begin(), opened.end()}};
  record.startIsCertain = std::ranges::any_of(entries, [&](const JournalEntry &entry) {
    return entry.output == fs::path(project.run[0]).lexically_normal();
  });
  record.startIsCertain |= saysThatTestsRan(outcome.out.read() + outcome.err.read());
  for (size_t i = entriesBefore; i < entries.size(); ++i)
    if (const fs::path file = tree() / entries[i].output; entries[i].isLink()) {
      record.runLinks = true;
      record.opened.erase(file);
      record.created.insert(file);
    }
  const std::vector<fs::path> filesAfter = filesBelow(tree());
  for (const fs::path &file : without(runnableAmong(filesAfter), runnable))
    record.created.insert(file);
  dropTrialPrograms(entries, tree());
  if (std::ranges::none_of(entries, [](const JournalEntry &entry) { return entry.isOfCell(); }))
    return failureSaying(
        "the build compiled nothing through $CC, $CXX or $FC, so no flag of a cell was used; have it "
        "take its compilers from those variables");
  filesRun = record.opened.size() + record.created.size();
  std::vector<fs::path> written = filesAfter;
  std::erase_if(written,
                [&](const fs::path &file) { return timesBefore[file] == fs::last_write_time(file); });
  SuiteResults suite =
      readTestResults({tree(), outcome.out.read() + outcome.unfinishedOut.read() + outcome.err.read(),
                       written, project.resultFiles, pytestReport(), outcome.ending.succeeded()});
  if (!project.shortcuts) // a whole build has told all that
    review(std::move(record), written, outcome, suite);
  trial.coverage.generated = std::move(generated);
  trial.coverage.hasFortran = std::ranges::count(entries, JournalEntry::Fortran, &JournalEntry::kind) > 0;
  outcome.tests = std::move(suite.tests);

  UsersPaths paths(tree(), project.directory);
  for (const JournalEntry &entry : entries)
    paths.learn(entry);
  outcome.err = buildDir.keep(paths.in(reportsOfChecks() + outcome.err.read()));
  trial.outcome = std::make_shared<const Outcome>(std::move(outcome));
  return std::nullopt;
}

/// Gives the last that failed.
std::optional<StepResult> ProjectBuild::takeEntries() {
  return take(takeFromJournal(buildDir.path() / "journal"));
}

std::optional<StepResult> ProjectBuild::take(std::vector<JournalEntry> added) {
  failed.reset();
  for (JournalEntry &entry : added) {
    requireMachineCouldBuild(entry.ending, entry.err, buildDir.path());
    if (entry.ending.succeeded())
      entries.push_back(std::move(entry));
    else if (entry.isLink() || fs::exists(tree() / entry.source))
      failed = std::move(entry);
  }
  return failed ? std::optional(resultOf(*failed)) : std::nullopt;
}

StepResult ProjectBuild::resultOf(const JournalEntry &entry) {
  UsersPaths paths(tree(), project.directory);
  paths.learn(entry);
  return {
      entry.ending, buildDir.keep(paths.in(entry.out)), buildDir.keep(paths.in(entry.err)), entry.made, {}};
}

StepResult ProjectBuild::failureSaying(const std::string &message) {
  return {{Ending::Kind::Exited, 1}, {}, buildDir.keep("error: " + message), {}, {}};
}

std::string ProjectBuild::reportsOfChecks() const {
  std::vector<fs::path> logs(fs::directory_iterator(buildDir.path() / "logs"), {});
  std::ranges::sort(logs);
  std::string reports;
  for (const fs::path &log : logs) {
    const std::string text = tryReadFile(log).value_or("");
    reports += log.has_extension() ? text : withoutRepeatedLines(text);
  }
  return reports;
}

} // namespace wrongcode
