#include "kernel/project/wrapper.h"

#include "kernel/project/ninja_fortran.h"
#include "kernel/project/tree.h"
#include "kernel/project/wrapped_call.h"
#include "support/error.h"
#include "toolchain/fortran/inputs.h"

#include <unistd.h>

namespace wrongcode {
namespace {

bool isProbe(const Args &arguments) {
  return std::ranges::any_of(arguments, [](const std::string &word) {
    return word == "-Wl,--version" || (!word.starts_with('-') && isConfigureCheck(absoluteFrom(".", word)));
  });
}

} // namespace

int WrappedCall::go() {
  for (DriverCall::InputFile &source : call.sources)
    if (source.language == Language::Fortran && orders.fortran.command.empty())
      source.language.reset();
  if (const fs::path output = fs::weakly_canonical(absoluteFrom(".", program()));
      isWithin(output, orders.original) && !isWithin(output, orders.cache) &&
      !isWithin(output, orders.buildDir))
    throw Error("the build would write {}, in the project itself; it has to stay in its copy",
                output.string());
  const bool probes = isProbe(arguments) || (call.job == DriverCall::Job::Other && call.sources.empty());
  if (!probes || !isWithin(fs::current_path(), orders.buildDir))
    writeFile(orders.dependentMark(), "");
  if (probes)
    return probe();
  if (contains(arguments, "-S")) // so that the assembly is not taken for another compiler's
    for (const DriverCall::InputFile &source : call.sources)
      addToJournal(orders.journal, {.kind = JournalEntry::Foreign, .source = inTree(source.path)});
  if (orders.verbatim || compilesAsBuilt())
    return runVerbatim() ? 0 : 1;
  if (call.job == DriverCall::Job::Other)
    become(driver() + withOwnFlags(argumentsFor(orders.usual.flags, language), known(arguments, language),
                                   orders.usual.asBuilt));
  if (call.job == DriverCall::Job::PrecompileHeader)
    return standInForHeader();

  ObjectCache objects(orders);
  Strings linked = call.rest;
  for (const DriverCall::InputFile &source : call.sources) {
    std::string &object = linked[source.position];
    object =
        call.job != DriverCall::Job::Link
            ? objectOf(source)
            : (objects.scratch() / fmt::format("{}-{}", source.position, usualObjectOf(source))).string();
    if (!compile(objects, source, object))
      return 1;
  }
  return call.job != DriverCall::Job::Link || link(linked) ? 0 : 1;
}

const Args &WrappedCall::driver() const { return orders.driverFor(language).command; }

Args WrappedCall::argumentsFor(const Args &flags, Language spoken) const {
  return spoken == Language::Fortran ? fortranArguments(flags, orders.family) : compileFlags(flags, spoken);
}

std::string WrappedCall::program() const { return call.output.empty() ? "a.out" : call.output; }

bool WrappedCall::linksProgram() const {
  return call.job == DriverCall::Job::Link && !contains(arguments, "-shared") && !contains(arguments, "-r");
}

Args WrappedCall::known(const Args &flags, Language spoken) const {
  const Args &unknown = spoken == Language::Fortran ? orders.unknownToFortran : orders.unknownFlags;
  return filterFlags(flags, [&](const Flag &flag) { return !contains(unknown, flag[0]); });
}

std::string WrappedCall::inTree(const fs::path &path) const {
  const fs::path whole = absoluteFrom(".", path).lexically_normal();
  return isWithin(whole, orders.tree) ? whole.lexically_relative(orders.tree) : whole;
}

/// Such a file gives the as-built cell's own object, which is in the cache. A precompiled header would be missing.
bool WrappedCall::compilesAsBuilt() const {
  if (!orders.usual.asBuilt || call.job != DriverCall::Job::Compile || call.sources.size() != 1)
    return false;
  return orders.frontEnd.empty() && known(arguments, language) == arguments &&
         call.precompiledHeaders.empty() && !contains(arguments, "-Winvalid-pch") &&
         ordersFor(orders, entryFor(call.sources[0])) == orders.usual;
}

int WrappedCall::probe() {
  const bool links = call.job == DriverCall::Job::Link;
  const Args command = driver() + argumentsFor(orders.probeFlags, language) +
                       (language == Language::Fortran ? known(typed, language) : typed) +
                       (links ? filterFlags(orders.probeFlags, isLibraryFlag) : Args());
  if (!linksProgram() || orders.runner.empty())
    become(command);
  JournalEntry entry;
  runTool(orders, command, entry);
  fmt::print("{}", entry.out);
  fmt::print(stderr, "{}", entry.err);
  if (entry.ending.succeeded())
    putBehindScript();
  return entry.ending.succeeded() ? 0 : 1;
}

bool WrappedCall::isLibraryFlag(const Flag &flag) {
  return flag[0].starts_with("-l") || flag[0].starts_with("-L");
}

bool WrappedCall::runVerbatim() {
  const Args added = argumentsFor(orders.usual.flags, language);
  if (call.job == DriverCall::Job::PrecompileHeader)
    writeFile(orders.precompiledMark(), "");
  if (call.job == DriverCall::Job::Other || call.job == DriverCall::Job::PrecompileHeader)
    become(driver() + typed + added);
  return call.job == DriverCall::Job::Link ? linkVerbatim() : compileVerbatim();
}

bool WrappedCall::finish(JournalEntry &entry) const {
  entry.folder = inTree(".");
  entry.ended = Snapshot::now();
  if (orders.recordsCalls) {
    std::tie(entry.driver, entry.arguments) = std::tie(language, arguments);
    for (char **variable = environ; *variable != nullptr; ++variable)
      entry.environment.emplace_back(*variable);
  }
  addToJournal(orders.journal, entry);
  if (entry.isLink()) // a build may ask the linker for its version
    fmt::print("{}", entry.out);
  if (!entry.ending.succeeded())
    fmt::print(stderr, "{}", abbreviate(entry.err, 64'000));
  return entry.ending.succeeded();
}

int actAsCompiler(const Args &arguments) {
  if (arguments.size() < 2)
    throw Error("{} is for the scripts that wrongcode gives to a project's build", WrapperOption);
  const Language language = arguments[1] == "c"     ? Language::C
                            : arguments[1] == "c++" ? Language::Cxx
                                                    : Language::Fortran;
  Args typed(arguments.begin() + 2, arguments.end());
  if (language == Language::Fortran) {
    notePreprocessing(typed);
    typed = withoutPreprocessedCopy(typed);
  }
  return WrappedCall(readOrders(arguments[0]), language, typed).go();
}

} // namespace wrongcode
