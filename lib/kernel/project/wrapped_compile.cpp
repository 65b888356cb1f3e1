// The compiler wrapper, asked for objects.
#include "kernel/project/wrapped_call.h"
#include "toolchain/fortran/inputs.h"
#include "toolchain/fortran/steps.h"
#include "toolchain/mpi.h"

#include <fmt/format.h>
#include <unistd.h>

namespace wrongcode {
namespace {

std::string forMake(const std::string &path) {
  return replaceAll(replaceAll(replaceAll(path, " ", "\\ "), "#", "\\#"), "$", "$$");
}

} // namespace

std::string WrappedCall::usualObjectOf(const DriverCall::InputFile &source) {
  return fs::path(source.path).filename().replace_extension(".o");
}

std::string WrappedCall::objectOf(const DriverCall::InputFile &source) const {
  return call.output.empty() ? usualObjectOf(source) : call.output;
}

Args WrappedCall::ownFlagsFor(const DriverCall::InputFile &source) const {
  const Args own = filterFlags(call.flags(), [](const Flag &flag) { return flag[0].starts_with('-'); });
  Args flags = compileFlags(own, source.language.value_or(Language::C));
  for (const std::string &file : call.precompiledHeaders)
    if (const std::string text = standInOf(file); fs::exists(text))
      flags = Args{"-include", text} + flags;
  return flags;
}

std::string WrappedCall::standInOf(const fs::path &precompiled) {
  return precompiled.extension() == ".gch" ? fs::path(precompiled).replace_extension().string()
                                           : precompiled.string() + ".h";
}

int WrappedCall::standInForHeader() const {
  if (const std::string text = standInOf(call.output); !fs::exists(text)) {
    const fs::path header = fs::relative(call.headers[0], fs::absolute(text).parent_path());
    writeFile(text, fmt::format("#include \"{}\"\n", header.string()));
  }
  if (orders.family == Family::Gcc) // it passes over an empty one, where Clang stops
    writeFile(call.output, "");
  return 0;
}

JournalEntry WrappedCall::entryFor(const DriverCall::InputFile &source) const {
  JournalEntry entry;
  entry.kind = JournalEntry::Foreign;
  if (source.language)
    entry.kind = static_cast<JournalEntry::Product>(*source.language);
  entry.source = inTree(source.path);
  entry.output = inTree(call.job == DriverCall::Job::Link ? program() : objectOf(source));
  entry.ownFlags = withIncludePaths(ownFlagsFor(source),
                                    [&](const std::string &path) { return Strings{fromHere(orders, path)}; });
  entry.files = {fromHere(orders, source.path)};
  if (entry.source.starts_with('/'))
    entry.outsideSource = digestOfFile(source.path).value_or("");
  return entry;
}

Args WrappedCall::mpiModuleForFlang(const DriverCall::InputFile &source) const {
  if (source.language != Language::Fortran || orders.family != Family::Clang)
    return {};
  const Args flags = orders.usual.flags + ownFlagsFor(source);
  const fs::path folder = orders.buildDir / "f95/mpi";
  // The modules that use it name it, so all that come later need it too.
  if (!fs::exists(folder) &&
      std::ranges::any_of(
          fortranInputsOf({source.path, Language::Fortran}, flags).reads.files, [](const fs::path &file) {
            return file.filename() == "mpi.mod" && !hasText(tryReadFile(file, 16).value_or(""), "!mod$");
          })) {
    const fs::path own = folder.string() + std::to_string(getpid());
    makeFolders(own);
    writeFile(own / "mpi.f90", std::string(MpiModuleSource));
    JournalEntry ignored; // if it fails, so does the source
    runTool(orders,
            orders.fortran.command + fortranArguments(filterFlags(flags, isPreprocessorFlag), orders.family) +
                Args{"-fsyntax-only", "-module-dir", own, own / "mpi.f90"},
            ignored);
    std::error_code wasMadeMeanwhile;
    fs::rename(own, folder, wasMadeMeanwhile);
  }
  return fs::exists(folder) ? Args{"-I" + folder.string()} : Args();
}

bool WrappedCall::compile(ObjectCache &objects, const DriverCall::InputFile &source,
                          const std::string &object) {
  JournalEntry entry = entryFor(source);
  const Language spoken = source.language.value_or(Language::C);
  std::string path = source.path;
  Args besideSource;
  const UnitOrders unit = ordersFor(orders, entry);
  if (!unit.stub.empty()) {
    writeFile(object, unit.stub);
    entry.made = objects.keep(unit.stub);
    return finishCompiling(entry, object, {});
  }
  if (unit.hasText) {
    entry.files[0] = path = objects.scratch() / fs::path(path).filename();
    writeFile(path, unit.text);
    besideSource = argumentsFor({"-iquote", absoluteFrom(".", source.path).parent_path()}, spoken);
  }
  const bool isFortran = spoken == Language::Fortran;
  const Args &usualDriver =
      isFortran || language == Language::Fortran ? orders.driverFor(spoken).command : driver();
  Args command =
      (unit.compiler.empty() ? usualDriver : unit.compiler) + mpiModuleForFlang(source) +
      argumentsFor(withOwnFlags(unit.flags, known(ownFlagsFor(source), spoken), unit.asBuilt), spoken);
  std::string as = source.as;
  if (isFortran && !orders.frontEnd.empty()) {
    command[0] = std::string(FlangOption) + command[0];
    command.insert(command.begin(), orders.frontEnd);
  } else if (source.language && !isFortran) {
    as = driverLanguageOf(spoken);
    append(command, optimisedFunctionsFlags(orders.family, command));
    command[0] = orders.frontEnd.empty() ? command[0] : orders.frontEnd;
  }
  const Args input = besideSource + (as.empty() ? Args() : Args{"-x", as}) + Args{"-c", path};
  Strings files = objects.compile({command + input, {"-o", object}, unit.salt, spoken, path, object}, entry);
  // The copy is gone by the time that make reads the rule.
  std::ranges::replace_if(
      files, [&](const std::string &file) { return isWithin(file, objects.scratch()); },
      fromHere(orders, source.path));
  if (entry.ending.succeeded() && !entry.err.empty() && source.language && !isFortran && isGenerated(entry))
    warnAsWithoutUs(known(ownFlagsFor(source), spoken) + input, entry);
  return finishCompiling(entry, object, files);
}

bool WrappedCall::isGenerated(const JournalEntry &entry) const {
  return entry.source.starts_with('/') || !fs::exists(orders.original / entry.source);
}

void WrappedCall::warnAsWithoutUs(const Args &own, JournalEntry &entry) const {
  JournalEntry plain;
  runTool(orders, driver() + compileFlags(orders.probeFlags, language) + own + Args{"-fsyntax-only"}, plain);
  if (plain.ending.succeeded())
    fmt::print(stderr, "{}", plain.err);
  else
    std::tie(entry.ending, entry.err) = std::tie(plain.ending, plain.err);
}

bool WrappedCall::finishCompiling(JournalEntry &entry, const std::string &object,
                                  const Strings &files) const {
  for (const auto usersFiles = usersFilesAmong(files); const std::string &file : *usersFiles)
    (file.starts_with('/') ? entry.outsideFiles : entry.files).push_back(file);
  entry.written = entry.made;
  if (entry.ending.succeeded())
    entry.code = readObject(tryReadFile(object).value_or("")).code;
  if (entry.ending.succeeded() && call.ruleFile)
    writeRule(call.job == DriverCall::Job::Link ? program() : object, files.empty() ? entry.files : files);
  return finish(entry);
}

void WrappedCall::writeRule(const std::string &target, const Strings &files) const {
  std::string rule = (call.ruleTargets.empty() ? forMake(target) : join(call.ruleTargets, " ")) + ":";
  for (const std::string &file : files)
    rule += " " + forMake(file);
  writeFile(call.ruleFile->empty() ? fs::path(target).replace_extension(".d") : fs::path(*call.ruleFile),
            rule + "\n");
}

bool WrappedCall::compileVerbatim() {
  // The cache needs a list of all headers, so a shorter one that the build asks for is made from that.
  Args own = filterFlags(arguments, [](const Flag &flag) {
    return !flag[0].starts_with("-Wp,") || !hasProperty(flag, flag_is::DependencyOutput);
  });
  std::ranges::replace(own, std::string("-MMD"), std::string("-MD"));
  ObjectCache objects(orders);
  return std::ranges::all_of(call.sources, [&](const DriverCall::InputFile &source) {
    const auto isOtherSource = [&](const Flag &flag) {
      return flag[0] != source.path &&
             std::ranges::count(call.sources, flag[0], &DriverCall::InputFile::path) > 0;
    };
    JournalEntry entry = entryFor(source);
    const Language spoken = source.language.value_or(Language::C);
    const Args command =
        driver() + filterFlags(own, std::not_fn(isOtherSource)) + argumentsFor(orders.usual.flags, spoken);
    const Strings files =
        objects.compile({command, {}, orders.usual.salt, spoken, source.path, objectOf(source)}, entry);
    if (entry.ending.succeeded() && isGenerated(entry))
      fmt::print(stderr, "{}", entry.err);
    return finishCompiling(entry, objectOf(source), files);
  });
}

} // namespace wrongcode
