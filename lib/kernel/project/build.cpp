#include "kernel/project/build.h"

#include "kernel/project/tree.h"
#include "kernel/project/users_paths.h"
#include "kernel/project/wrapper.h"
#include "support/error.h"
#include "support/resources.h"
#include "support/shell.h"
#include "toolchain/target.h"

#include <set>

namespace wrongcode {
namespace {

/// `env` looks the program up on the PATH that it is given.
Words viaPath(const Words &command) { return Words{"/usr/bin/env", "--"} + command; }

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
    : bench(bench), kernel(kernel), project(*kernel.project), setup(setup) {
  Plan extras{bench.builder.steps({setup.toolchain, setup.extraSources, {}, false})};
  extras.steps.pop_back();
  trial = bench.executor.trial(extras);
  if (!trial.built())
    return;
  const fs::path &firstCopy = bench.projectCopies.get(project.directory, [&] {
    fs::path folder = bench.executor.lastingFolder();
    copyProject(project.directory, folder);
    return folder;
  });
  place.emplace(bench.executor);
  copyProject(firstCopy, tree());
  for (const char *name : {"bin", "journal", "logs", "calls"})
    makeFolders(place->path() / name);
  WrapperOrders given = orders(tracesCalls);
  for (const StepResult &step : std::exchange(trial.steps, {})) {
    given.extraObjects.push_back(place->path() / fmt::format("runtime{}.o", given.extraObjects.size()));
    if (!place->fetch(step.output, given.extraObjects.back()))
      throw Error("the cache lost an object as soon as it was built; raise --cache-size");
  }
  writeOrders(place->path() / "orders", given);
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
  trial.steps.push_back(failure.value_or(StepResult{{}, {}, place->keep(linkMessages), {}, {}}));
  if (!failure)
    noteWhatWasNotTested();
}

WrapperOrders ProjectBuild::orders(bool tracesCalls) const {
  const Toolchain &toolchain = *setup.toolchain;
  const ExecutorSettings &settings = bench.executor.settings();
  const auto driverFor = [&](Language language) {
    return WrapperOrders::Driver{toolchain.driver(language),
                                 bench.builder.facts(toolchain, language, setup.flags).systemIncludeFolders};
  };
  const Words ownHeader = {"-idirafter", includeFolder()};
  WrapperOrders orders;
  orders.tree = tree();
  orders.original = project.directory;
  orders.journal = place->path() / "journal";
  orders.cache = place->cacheFolder();
  orders.cacheSize = settings.cacheSize;
  orders.seconds = settings.build.time.count();
  orders.memory = settings.build.memory;
  orders.c = driverFor(Language::C);
  orders.cxx = driverFor(Language::Cxx);
  orders.salt = toolchain.fingerprint + (setup.frontEnd != nullptr ? setup.frontEnd->stamp : "");
  orders.nativeSalt = bench.builder.facts(toolchain, Language::C, {"-march=native"}).nativeExpansion;
  orders.frontEnd = setup.frontEnd != nullptr ? setup.frontEnd->path : "";
  orders.listingFlags = headerListingFlags(toolchain);
  orders.linkFlags = linkFlags(setup.flags, toolchain.target);
  if (contains(setup.flags, AsBuilt))
    orders.linkFlags.emplace_back(AsBuilt);
  orders.flags = project.otherFlags.value_or(setup.flags) + ownHeader;
  orders.probeFlags = filterFlags(setup.flags, [](const Flag &flag) {
    return !isOptimisation(flag) && !isWarningFlag(flag) && !hasText(flag[0], "sanitize") &&
           !flag[0].starts_with("-fdump-") && !flag[0].starts_with("-R");
  });
  for (const Source &source : kernel.sources) {
    orders.flagsOf[source.unit] = source.flags.value_or(setup.flags) + ownHeader;
    if (source.text)
      orders.textOf[source.unit] = *source.text;
    for (const Flag &flag : groupFlags(source.ownFlags))
      if (isOptimisation(flag) && !givesWayToCell(flag) &&
          !bench.builder.rejection(toolchain, source.language, flag).empty())
        addOnce(orders.unknownFlags, flag[0]);
  }
  orders.runner = setup.runner.inherited ? Words() : setup.runner.command;
  orders.calls = tracesCalls ? calls() : "";
  return orders;
}

void ProjectBuild::installTools() const {
  const auto install = [&](const std::string &name, const std::string &line) {
    writeFile(place->path() / "bin" / name, "#!/bin/sh\n" + line + "\n");
    fs::permissions(place->path() / "bin" / name, fs::perms::owner_all);
  };
  for (const auto &[name, language] : {std::pair("wrongcode-cc", "c"), {"wrongcode-c++", "c++"}})
    install(name, fmt::format(R"(exec {} "$@")", shellJoin({ownProgram(), std::string(WrapperOption),
                                                            place->path() / "orders", language})));
  const std::string &target = setup.toolchain->target;
  if (target == hostTarget())
    return;
  // The programs that it builds can be run, so the build is told that this is the target's own machine.
  install("uname", fmt::format(R"({} "$@" | sed s/{}/{}/g)",
                               shellQuote(findProgram("uname").value_or("").string()), hostTarget(), target));
  for (const char *tool : {"ar", "ranlib", "nm", "strip", "objcopy", "objdump"})
    if (const auto found = findProgram(targetTriple(target) + "-" + tool))
      install(tool, fmt::format(R"(exec {} "$@")", shellQuote(found->string())));
}

Words ProjectBuild::environment() const {
  const Words compilers = {"CC=wrongcode-cc", "CXX=wrongcode-c++"};
  // A Makefile that nothing configures may name its compiler itself.
  const bool startsWithMake = !project.build.empty() ? project.build[0][0].ends_with("make") &&
                                                           !project.build[0][0].ends_with("cmake")
                                                     : project.run[0] == "make";
  Words variables =
      compilers + Words{"PATH=" + (place->path() / "bin").string() + ":" + environmentValue("PATH"),
                        "MAKEFLAGS=" + (startsWithMake ? join(compilers, " ") : ""), "MAKELEVEL=0",
                        "CCACHE_DISABLE=1", // it would not see the cell's flags
                        "WRONGCODE_LOG=" + (place->path() / "logs/monitor").string()};
  if (const std::string &target = setup.toolchain->target; target != hostTarget())
    variables.push_back("QEMU_LD_PREFIX=/usr/" + targetTriple(target));
  // A test runner keeps what its tests print to itself.
  for (const std::string &variable : runEnvironment(kernel, setup))
    variables.push_back(variable +
                        (hasText(variable, "SAN_OPTIONS=")
                             ? fmt::format(":log_path=\"{}/logs/sanitizer\"", place->path().string())
                             : ""));
  return variables;
}

std::optional<StepResult> ProjectBuild::buildAndRun() {
  for (const Words &command : project.build) {
    const ProcessResult result = place->build(viaPath(command), environment(), tree());
    const std::optional<StepResult> compilers = takeEntries();
    if (!result.ending.succeeded())
      return compilers.value_or(failureSaying(fmt::format("`{}` ended with {}:\n{}", shellJoin(command),
                                                          toString(result.ending), tellingLines(result))));
  }
  RunStep step = runStepOf(kernel, setup);
  step.command = (setup.runner.inherited ? setup.runner.command : Words()) +
                 viaPath(project.run + kernel.options.arguments);
  step.environment = environment();
  step.timeout = setup.timeout.value_or(timeLimitFor(bench, kernel));
  Outcome outcome = place->run(step, tree());
  if (auto compilers = takeEntries(); compilers && !outcome.ending.succeeded())
    return compilers;
  dropTrialPrograms(entries, tree());
  if (std::ranges::none_of(entries,
                           [](const JournalEntry &entry) { return entry.kind <= JournalEntry::Cxx; }))
    return failureSaying(
        "the build compiled nothing through $CC or $CXX, so no flag of a cell was used; have it "
        "take its compilers from those variables");
  UsersPaths paths(tree(), project.directory);
  for (const JournalEntry &entry : entries)
    paths.learn(entry);
  outcome.err = place->keep(paths.in(reportsOfChecks() + outcome.err.read()));
  trial.outcome = std::make_shared<const Outcome>(std::move(outcome));
  return std::nullopt;
}

/// Gives the last that failed.
std::optional<StepResult> ProjectBuild::takeEntries() {
  failed.reset();
  for (JournalEntry &entry : takeFromJournal(place->path() / "journal"))
    if (entry.ending.succeeded())
      entries.push_back(std::move(entry));
    else if (entry.isLink() || fs::exists(tree() / entry.source))
      failed = std::move(entry);
  return failed ? std::optional(resultOf(*failed)) : std::nullopt;
}

StepResult ProjectBuild::resultOf(const JournalEntry &entry) {
  UsersPaths paths(tree(), project.directory);
  paths.learn(entry);
  return {entry.ending, place->keep(paths.in(entry.out)), place->keep(paths.in(entry.err)), entry.made, {}};
}

StepResult ProjectBuild::failureSaying(const std::string &message) {
  return {{Ending::Kind::Exited, 1}, {}, place->keep("error: " + message), {}, {}};
}

std::string ProjectBuild::reportsOfChecks() const {
  std::vector<fs::path> logs(fs::directory_iterator(place->path() / "logs"), {});
  std::ranges::sort(logs);
  std::string reports;
  for (const fs::path &log : logs) {
    const std::string text = tryReadFile(log).value_or("");
    reports += log.filename() == "monitor" ? withoutRepeatedLines(text) : text;
  }
  return reports;
}

Words ProjectBuild::untestedIn(const JournalEntry &link) const {
  Words names;
  for (const LinkInput &input : link.inputs) {
    const auto maker = byOutput.find(input.content);
    if (maker == byOutput.end() || input.content.empty())
      addOnce(names, input.name);
    else if (maker->second->kind == JournalEntry::Foreign)
      addOnce(names, maker->second->source);
  }
  return names;
}

Words ProjectBuild::untested() const {
  Words names;
  for (const JournalEntry &entry : entries)
    for (const std::string &name : untestedIn(entry))
      addOnce(names, name);
  std::ranges::sort(names);
  return names;
}

void ProjectBuild::noteWhatWasNotTested() {
  if (const Words names = untested(); !names.empty())
    trial.notes.push_back("links prebuilt libraries or assembly, which were not tested: " +
                          abbreviate(join(names, ", "), 1000));
  const auto optimises = [](const JournalEntry &entry) {
    return hasFlagStarting(entry.ownFlags, "-O") && !contains(entry.ownFlags, "-O0");
  };
  if (setup.flags == Words{std::string(AsBuilt)} && std::ranges::none_of(entries, optimises))
    trial.notes.emplace_back("is not optimised by its own build, so as-built tests nothing");
  const auto namesMarch = [](const JournalEntry &entry) {
    return hasFlagStarting(entry.ownFlags, "-march=");
  };
  if (const auto count = std::ranges::count_if(entries, namesMarch);
      count > 0 && hasFlagStarting(setup.flags, "-march=") && !contains(setup.flags, AsBuilt))
    trial.notes.push_back(fmt::format("gives {} a -march of its own, which stays in place of the cell's",
                                      counted(static_cast<size_t>(count), "file")));
}

Trial tryProject(Workbench &bench, const Kernel &kernel, const Setup &setup) {
  const auto build = [&] { return ProjectBuild(bench, kernel, setup).trial; };
  return setup.fresh ? build() : bench.projectTrials.get(keyOfTrial(kernel, setup), build);
}

std::string replayLine(const Kernel &kernel, const Setup &setup) {
  const Runner &runner = setup.runner;
  Words command = (runner.inherited ? runner.command : Words()) + Words{commandName(ownProgram()),
                                                                        "replay",
                                                                        kernel.path,
                                                                        "--cc",
                                                                        commandName(setup.toolchain->cDriver),
                                                                        "--flags=" + shellJoin(setup.flags)};
  if (setup.toolchain->target != hostTarget())
    append(command, {"--target", setup.toolchain->target});
  if (!runner.inherited && !runner.command.empty())
    append(command, {"--runner", shellJoin(runner.command)});
  for (const Setting &setting : kernel.commandLine)
    command.push_back(fmt::format("--{}={}", setting.key, setting.value));
  for (const std::string &variable : setup.environment)
    append(command, {"--env", variable});
  if (setup.frontEnd != nullptr)
    command.emplace_back("--checked");
  for (const Source &source : setup.extraSources)
    append(command, {"--runtime", source.path.lexically_relative(resourceFolder() / "runtime")});
  if (const auto &others = kernel.project->otherFlags) {
    for (const Source &source : kernel.sources)
      append(command, {"--only", firstLine(source.unit)});
    command.push_back("--other-flags=" + shellJoin(*others));
  }
  return shellJoin(command);
}

} // namespace wrongcode
