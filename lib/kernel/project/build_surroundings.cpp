// What a project's commands find around them: the wrapper, its orders, and their environment.
#include "kernel/project/build.h"
#include "kernel/project/makefile.h"
#include "kernel/project/stubs.h"
#include "kernel/project/tree.h"
#include "kernel/project/wrapper.h"
#include "support/error.h"
#include "support/pattern.h"
#include "support/resources.h"
#include "support/shell.h"
#include "toolchain/compiler_family.h"
#include "toolchain/mpi.h"
#include "toolchain/sanitizers.h"
#include "toolchain/target.h"

#include <array>
#include <fmt/format.h>
#include <unistd.h>

namespace wrongcode {

namespace {

/// Build systems look for these beside the compiler, and then on the PATH, which does not lead to them.
const std::vector<fs::path> &toolsOnlyIn(const fs::path &folder) {
  constexpr std::array tools = {"-ar-",      "-ranlib-",  "-nm-", "-strip-",
                                "-objcopy-", "-objdump-", "-ld-", "-scan-deps-"};
  static OnceMap<std::vector<fs::path>> folders;
  return folders.get(folder, [&] {
    std::vector<fs::path> found;
    std::error_code ignored;
    for (const auto &entry : fs::directory_iterator(folder, ignored))
      if (const std::string name = entry.path().filename();
          hasAnyText("-" + name + "-", tools) && findProgram(name) != entry.path())
        found.push_back(entry.path());
    return found;
  });
}

/// The drivers of GCC and Clang that are on the PATH, by their names.
const std::map<std::string, fs::path> &compilersOnPath() {
  static const auto compilers = [] {
    const Pattern isDriver(
        R"(^(cc|c\+\+|gcc|g\+\+|clang|clang\+\+|gfortran|f77|f95|flang|flang-new)(-[0-9.]+)?$)");
    std::map<std::string, fs::path> found;
    std::error_code ignored;
    for (const fs::path &folder : programFolders())
      for (const auto &entry : fs::directory_iterator(folder, ignored))
        if (isDriver.occursIn(entry.path().filename()))
          found.emplace(entry.path().filename(), entry.path());
    return found;
  }();
  return compilers;
}

/// What a child gets that is given these on top of our own.
std::string valueAmong(const Args &variables, const std::string &name) {
  const auto last = std::find_if(variables.rbegin(), variables.rend(),
                                 [&](const std::string &one) { return one.starts_with(name + "="); });
  return last != variables.rend() ? last->substr(name.size() + 1) : environmentValue(name.c_str());
}

/// Those of our own variables that name the project, as LD_LIBRARY_PATH and PYTHONPATH may.
Args variablesMoved(const fs::path &from, const fs::path &to) {
  constexpr std::array notPassedOn = {"PWD=", "OLDPWD=", "TMPDIR=", "_="};
  Args variables;
  for (char **variable = environ; *variable != nullptr; ++variable)
    if (const std::string moved = withFolderMoved(*variable, from, to);
        moved != *variable && !startsWithAny(moved, notPassedOn))
      variables.push_back(moved);
  return variables;
}

} // namespace

std::vector<Source> ProjectBuild::runtimeSources() const {
  BuildConfig extended = config;
  const auto add = [&](const std::string &source, const std::string &macro, const std::string &path) {
    extended = withRuntimeSource(extended, source);
    append(*extended.extraSources.back().flags, {"-fPIC", macroWithText(macro, path)});
  };
  if (config.frontEnd != nullptr || hasFlagStarting(config.flags, "-fsanitize=") ||
      hasFlagStarting(config.flags, "-fcheck="))
    add("project_reports.c", "WRONGCODE_LOGS", buildDir.path() / "logs");
  for (Source &source : extended.extraSources)
    addOnce(*source.flags, std::string("-fPIC"));
  if (!stubbed.empty())
    add("project_stub.c", "WRONGCODE_MARKS", buildDir.path() / "marks");
  if (tracing == Tracing::Loader)
    add("project_start.c", "WRONGCODE_STARTED", calls() / "started");
  return extended.extraSources;
}

Args ProjectBuild::probeFlags() const {
  return filterFlags(config.flags, [](const Flag &flag) {
    return !isOptimisation(flag) && !isWarningFlag(flag) && !hasText(flag[0], "sanitize") &&
           !flag[0].starts_with("-fdump-") && !flag[0].starts_with("-R");
  });
}

WrapperOrders ProjectBuild::orders() const {
  const Toolchain &toolchain = *config.toolchain;
  const ExecutorSettings &settings = session.executor.settings();
  const auto driverFor = [&](Language language) {
    return WrapperOrders::Driver{toolchain.driver(language),
                                 session.builder.facts(toolchain, language, config.flags).includeFolders};
  };
  const auto ordersWith = [&](Args flags, bool asBuilt) {
    append(flags, {"-idirafter", includeFolder()});
    return UnitOrders{flags, asBuilt, session.builder.saltOf(toolchain, flags)};
  };
  WrapperOrders orders;
  orders.buildDir = buildDir.path();
  orders.tree = tree();
  orders.original = project.directory;
  orders.journal = buildDir.path() / "journal";
  orders.cache = buildDir.cacheFolder();
  orders.locks = session.lastingPaths.get("locks", [&] { return session.executor.lastingFolder(); });
  orders.cacheSize = settings.cacheSize;
  orders.seconds = settings.build.time.count();
  orders.memory = settings.build.memory;
  orders.c = driverFor(Language::C);
  orders.cxx = driverFor(Language::Cxx);
  if (toolchain.buildsFortran())
    orders.fortran.command = toolchain.driver(Language::Fortran);
  if (toolchain.buildsFortran() && toolchain.family == Family::Clang &&
      kernel.language() == Language::Fortran)
    orders.fortranLibraries =
        Args{"-L" + (fs::canonical(toolchain.fortranDriver).parent_path().parent_path() / "lib").string()} +
        compilerFamily(toolchain.family).fortranLibraries + Args{"-lm"};
  orders.salt = toolchain.fingerprint + (config.frontEnd != nullptr ? config.frontEnd->stamp : "");
  orders.nativeSalt = session.builder.facts(toolchain, Language::C, {"-march=native"}).salt;
  orders.frontEnd = config.frontEnd != nullptr ? config.frontEnd->path : "";
  orders.family = toolchain.family;
  orders.linkFlags = linkFlags(config.flags, toolchain.target);
  orders.linksAsBuilt = config.asBuilt;
  orders.usual = ordersWith(project.otherFlags.value_or(config.flags),
                            project.otherFlags ? project.othersAsBuilt : config.asBuilt);
  orders.probeFlags = probeFlags();
  orders.recordsCalls = isRecording;
  for (const Source &source : kernel.sources) {
    UnitOrders own =
        ordersWith(source.flags.value_or(config.flags), source.flags ? source.asBuilt : config.asBuilt);
    own.hasText = source.text.has_value();
    own.text = source.text.value_or("");
    if (const Toolchain *other = source.toolchain;
        other != nullptr && other != &toolchain && other->family == toolchain.family) {
      own.compiler = other->driver(source.language);
      own.salt = other->fingerprint + session.builder.saltOf(*other, *source.flags);
    }
    if (own != orders.usual)
      orders.ofUnits[source.unit] = std::move(own);
    for (const Flag &flag : groupFlags(source.ownFlags))
      if (source.language == Language::Fortran) { // flang has few of gfortran's
        if (toolchain.buildsFortran() && !isPreprocessorFlag(flag) &&
            !hasProperty(flag, flag_is::ModulePath) &&
            !session.builder.rejection(toolchain, source.language, flag).empty())
          addOnce(orders.unknownToFortran, flag[0]);
      } else if (isOptimisation(flag) && !givesWayToCell(flag) &&
                 !session.builder.rejection(toolchain, source.language, flag).empty()) {
        addOnce(orders.unknownFlags, flag[0]);
      }
  }
  if (isOnlyForRecording()) {
    const Args unoptimised = unoptimisedFlags(matrixFlagsAmong(config.flags));
    std::tie(orders.frontEnd, orders.salt) = std::pair("", toolchain.fingerprint);
    orders.usual = ordersWith(unoptimised, false);
    orders.ofUnits.clear();
    std::tie(orders.linkFlags, orders.linksAsBuilt) =
        std::pair(linkFlags(unoptimised, toolchain.target), false);
  }
  const auto isChanged = [](const Source &source) { return source.flags || source.text; };
  orders.verbatim = config.asBuilt && !project.otherFlags && !project.shortcuts && runtimeSources().empty() &&
                    orders.unknownFlags.empty() && orders.unknownToFortran.empty() &&
                    std::ranges::none_of(kernel.sources, isChanged);
  orders.runner = config.runner.inherited ? Args() : config.runner.command;
  orders.calls = tracing != Tracing::None ? calls() : "";
  orders.loaderNotesCalls = tracing == Tracing::Loader;
  return orders;
}

/// It has the driver's own name, by which build systems choose flags and tools. It is not on the PATH, so a
/// command that names the compiler itself gets the compiler.
fs::path ProjectBuild::wrapperFor(Language language) const {
  const std::string name = fs::path(config.toolchain->driver(language)[0]).filename();
  return buildDir.path() / (driverLanguageOf(language)) / (shellQuote(name) == name ? name : "cc");
}

std::vector<Language> ProjectBuild::languages() const {
  std::vector<Language> all = {Language::C, Language::Cxx};
  if (config.toolchain->buildsFortran())
    all.push_back(Language::Fortran);
  return all;
}

void ProjectBuild::install(const fs::path &name, const std::string &line) const {
  writeFile(buildDir.path() / "bin" / name, "#!/bin/sh\n" + line + "\n");
  fs::permissions(buildDir.path() / "bin" / name, fs::perms::owner_all);
}

void ProjectBuild::redirectMakefiles() {
  if (!startsWithMake(project.build.empty() ? project.run : project.build[0]))
    return;
  // A makefile may choose flags and tools by the name, so one of the right family stays, and leads to the wrapper.
  const auto replacement = [&](const std::string &compiler, Language language) {
    // MPI's wrappers take their compilers from the environment.
    const bool isMpi = isMpiWrapper(compiler) || (compiler.starts_with('$') && hasText(compiler, "MPI"));
    if (!contains(languages(), language) || (isMpi && !isMpiWrapper(config.toolchain->cDriver)))
      return compiler;
    const fs::path wrapper = wrapperFor(language);
    const auto real = compilersOnPath().find(compiler);
    if (real == compilersOnPath().end() ||
        !startsWithAny(compiler, compilerFamily(config.toolchain->family).drivers))
      return wrapper.string();
    const std::string line = fmt::format(R"([ -n "$WRONGCODE_WRAPPED" ] || exec {} "$@"; exec {} "$@")",
                                         wrapper.string(), shellQuote(real->second.string()));
    install(compiler, line);
    install(buildDir.path() / "others" / compiler, line);
    return compiler;
  };
  const std::set<std::string> replaced = replaceCompilersBelow(tree(), replacement);
  // The others may be set in a file that was not recognised.
  for (const Language language : languages())
    for (const std::string &variable : infoOf(language).compilerVariables)
      if (!replaced.contains(variable))
        makeOverrides.push_back(fmt::format("{}={}", variable, wrapperFor(language).string()));
}

void ProjectBuild::installTools() const {
  for (const Language language : languages()) {
    const fs::path wrapper = wrapperFor(language);
    const std::string line =
        fmt::format(R"(WRONGCODE_WRAPPED=1 exec {} "$@")",
                    shellJoin({ownProgram(), std::string(WrapperOption), buildDir.path() / "orders",
                               wrapper.parent_path().filename()}));
    install(wrapper, line);
    install(infoOf(language).wrapperName, line);
    std::error_code ignored;
    for (const fs::path &tool : toolsOnlyIn(fs::path(config.toolchain->driver(language)[0]).parent_path()))
      fs::create_symlink(tool, wrapper.parent_path() / tool.filename(), ignored);
  }
  // On the run's PATH, these write down what is compiled without the wrapper.
  for (const auto &[name, path] : compilersOnPath())
    install(
        buildDir.path() / "others" / name,
        fmt::format(
            R"([ -n "$WRONGCODE_WRAPPED" ] || printf '%s\0' "$PWD" "$@" >{}/$$.call; WRONGCODE_WRAPPED=1 exec {} "$@")",
            (buildDir.path() / "others").string(), shellQuote(path.string())));
  for (const auto &[name, script] : launchersInRankOrder(buildDir.path() / "ranks"))
    install(name, script);
  const auto standIn = [&](const std::string &name, const std::string &program) {
    if (const auto found = findProgram(program))
      install(name, fmt::format(R"(exec {} "$@")", shellQuote(found->string())));
  };
  // Build systems look for these beside the compiler, and those of another version cannot read its bitcode.
  for (const char *tool : {"llvm-ar", "llvm-ranlib", "llvm-nm"})
    standIn(tool, fs::weakly_canonical(config.toolchain->compiler).replace_filename(tool));
  const std::string &target = config.toolchain->target;
  if (target == hostTarget())
    return;
  // The programs that it builds can be run, so the build is told that this is the target's own machine.
  install("uname",
          fmt::format(R"({} "$@" | sed s/{}/{}/g)", shellQuote(findProgram("uname").value_or("").string()),
                      targetInfo(hostTarget()).machine, targetInfo(target).machine));
  for (const char *tool : {"ar", "ranlib", "nm", "strip", "objcopy", "objdump"})
    standIn(tool, targetTriple(target) + "-" + tool);
}

Args ProjectBuild::environment() const {
  // One of MPI's wrappers as the cell's own compiler would come back to ours.
  const Strings prefixes = config.toolchain->wrapped ? Strings{""} : Strings{"", "OMPI_", "MPICH_"};
  Strings compilers;
  for (const Language language : languages())
    for (const std::string &variable : infoOf(language).compilerVariables)
      for (const std::string &prefix : prefixes)
        compilers.push_back(fmt::format("{}{}={}", prefix, variable, wrapperFor(language).string()));
  Args variables = variablesMoved(project.directory, tree()) + compilers +
                   Strings{"PATH=" + (buildDir.path() / "bin").string() + ":" +
                               withFolderMoved(environmentValue("PATH"), project.directory, tree()),
                           "MAKEFLAGS=" + join(makeOverrides, " "),
                           "MAKELEVEL=0",
                           "WRONGCODE_LOGS=" + (buildDir.path() / "logs").string(),
                           "GIT_CEILING_DIRECTORIES=" +
                               buildDir.path().string(), // the cache may lie in the user's checkout
                           "CCACHE_DISABLE=1"};          // it would not see the cell's flags
  for (const std::string &variable : runEnvironment(kernel, config))
    variables.push_back(withFolderMoved(variable, project.directory, tree()));
  return variables;
}

TestSelection ProjectBuild::selection() const {
  return project.runsOnlyTest ? selectionOf(*project.test, project.run) : TestSelection();
}

Args ProjectBuild::commandOfRun() const {
  Args command = project.run + kernel.options.arguments + selection().arguments;
  if (isLauncherOnPath(command[0])) // by its name alone it leads to our script
    command[0] = fs::path(command[0]).filename();
  return inCopy((config.runner.inherited ? config.runner.command : Args()) + preloadingCommand() + command);
}

Args ProjectBuild::preloadingCommand() const {
  Strings runtimes =
      project.isHosted ? sanitizerRuntimesOf(session.executor, *config.toolchain, config.flags) : Strings();
  if (runtimes.empty())
    return {};
  runtimes.insert(runtimes.begin() + 1, runtimeLibrary()); // it overrides a hook of UBSan's
  // Python's own allocator would hide the bounds of its objects.
  Args command = {"/usr/bin/env", "LD_PRELOAD=" + join(runtimes, ":"), "PYTHONMALLOC=malloc"};
  // Each sanitizer sets the path of the reports as it starts, which here may be after the runtime has.
  for (const std::string name : {"ASAN_OPTIONS", "UBSAN_OPTIONS"})
    command.push_back(fmt::format("{}={}:log_path={}", name, valueAmong(environment(), name),
                                  (buildDir.path() / "logs/sanitizer").string()));
  return command;
}

/// Programs get the objects. A shared library may be loaded by a program that is not the project's, so it gets
/// a library made of them.
void ProjectBuild::provideRuntime(WrapperOrders &given) {
  for (const StepResult &step : std::exchange(trial.steps, {})) {
    given.extraObjects.push_back(buildDir.path() / fmt::format("runtime{}.o", given.extraObjects.size()));
    if (!buildDir.fetch(step.output, given.extraObjects.back()))
      throw Error("the cache lost an object as soon as it was built; raise --cache-size");
  }
  if (tracing == Tracing::Loader) {
    given.startObject = given.extraObjects.back();
    given.extraObjects.pop_back();
  }
  if (!stubbed.empty()) {
    const std::string blank = readFile(given.extraObjects.back(), "object", MiB);
    given.extraObjects.pop_back();
    for (const std::string &unit : stubbed)
      given.ofUnits[unit] = {.stub = stubFor(project.stubPlans->at(unit), blank)};
  }
  const Args link = config.toolchain->driver(Language::C) + given.extraObjects +
                    Args{"-shared", "-lm", "-o", runtimeLibrary()};
  if (project.isHosted && !given.extraObjects.empty() && buildDir.build(link, {}, tree()).ending.succeeded())
    given.runtimeLibrary = runtimeLibrary();
}

Args ProjectBuild::environmentOfRun() const {
  const Args variables = environment();
  const Args added = (project.resultFiles.empty() ? pytestReportOptions(pytestReport()) : Args()) +
                     selection().pytestOptions;
  // Commands that make echoes would pass for the tests' output, and standard error would not be compared.
  return variables + selection().environment +
         Strings{"PYTEST_ADDOPTS=" + shellJoin(added) + " " + valueAmong(variables, "PYTEST_ADDOPTS")} +
         Strings{"PATH=" + (buildDir.path() / "others").string() + ":" + valueAmong(variables, "PATH"),
                 "GNUMAKEFLAGS=-s"} +
         (tracing == Tracing::Loader ? loaderLogVariables(buildDir.path() / "loads") : Strings());
}

} // namespace wrongcode
