// A build made from a compile_commands.json, which lists no link and no test.
#include "kernel/comments.h"
#include "kernel/detection/build_systems.h"
#include "kernel/test_sources.h"
#include "search/delta.h"
#include "support/error.h"
#include "support/json.h"
#include "support/pattern.h"
#include "support/shell.h"
#include "toolchain/driver_call.h"
#include "toolchain/flags.h"
#include "toolchain/fortran/inputs.h"
#include "toolchain/fortran/module_graph.h"
#include "toolchain/fortran/program_units.h"

#include <map>
#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

constexpr const char *DatabaseName = "compile_commands.json";

struct DatabaseEntry {
  fs::path directory;
  fs::path file;
  Args command;
};

std::vector<DatabaseEntry> readDatabase(const fs::path &file) {
  const std::string text = readFile(file, "compilation database", 64 * MiB);
  std::vector<DatabaseEntry> entries;
  try {
    for (const Json &entry : Json::parse(text).get<std::vector<Json>>()) {
      const fs::path directory =
          fs::weakly_canonical(file.parent_path() / entry.at("directory").get<std::string>());
      entries.push_back({directory, fs::weakly_canonical(directory / entry.at("file").get<std::string>()),
                         entry.contains("arguments") ? entry.at("arguments").get<Args>()
                                                     : splitWords(entry.at("command").get<std::string>())});
    }
  } catch (const Json::exception &error) {
    throw Error("cannot read {}: {}", displayPath(file), error.what());
  }
  return entries;
}

class DatabaseBuild {
public:
  explicit DatabaseBuild(const ProjectFolder &folder) : top(folder.path), out(folder.newBuildFolder()) {}

  void compile(const DatabaseEntry &entry) {
    // Libraries are often compiled twice, to be linked statically and dynamically.
    const Args choosingCode = filterFlags(entry.command, [](const Flag &flag) {
      static const Pattern marksSharedLibrary(R"(^(\w+_EXPORTS|PIC)$)"); // CMake's and libtool's
      return isOptimisation(flag) || flag[0].starts_with("-m") ||
             (isPreprocessorFlag(flag) && !marksSharedLibrary.occursIn(valueOf(flag)));
    });
    if (const auto [first, isNew] = compiled.emplace(entry.file, choosingCode); !isNew) {
      if (first->second != choosingCode)
        throw Error("{} compiles {} twice, with different flags, and does not say how the two are linked; "
                    "use the build system that made it",
                    DatabaseName, entry.file.string());
      return;
    }
    if (!isWithin(entry.directory, top) || !fs::exists(entry.file))
      throw Error("{} compiles {} in {}, which is not this project's; make it again in this checkout",
                  DatabaseName, entry.file.string(), entry.directory.string());
    const Args command = withoutLaunchers(entry.command);
    if (command.empty())
      throw Error("{} has no command for {}", DatabaseName, entry.file.string());
    const Language language = hasText(command[0], "++") ? Language::Cxx : languageOf(entry.file).value();
    languages.insert(language);
    const fs::path name = entry.file.lexically_relative(top);
    const fs::path object = out / fmt::format("{}-{}.o", compiled.size(), name.stem().string());
    const fs::path folder = entry.directory.lexically_relative(top);
    addOnce(folders, folder.string());
    const DriverCall call = parseDriverCall({command.begin() + 1, command.end()}, language);
    compilations.push_back((folder == "." ? Args() : Args{"env", "-C", folder}) +
                           Args{infoOf(language).wrapperName} + call.flags() +
                           Args{"-c", entry.file.lexically_relative(entry.directory), "-o",
                                (top / object).lexically_relative(entry.directory)});
    const std::string text = tryReadFile(entry.file).value_or("");
    const bool hasMain = language == Language::Fortran
                             ? readFortran({entry.file, language}, command)->hasMain()
                             : definesMain(text);
    if (language == Language::Fortran)
      if (const std::string modules = moduleFolderOf(command); !modules.empty())
        addOnce(folders, (entry.directory / modules).lexically_normal().lexically_relative(top).string());
    if (hasAnyText("\n" + codeOf(text), Strings{"\nTEST(", "\nTEST_F(", "\nTEST_P("}) && !hasMain)
      googleTests.push_back(object);
    else if (hasMain)
      programs.push_back({name, object, hasAnyText(lowerCase(name.string()), Strings{"test", "check"}),
                          hasText(text, "gtest/gtest.h")});
    else
      library.push_back(object);
  }

  DetectedBuild finish() {
    std::erase(folders, ".");
    DetectedBuild detected{DatabaseName, {Args{"mkdir", "-p", out} + folders}};
    append(detected.build, compilations);
    const Args archive = library.empty() ? Args() : Args{out / "libproject.a"};
    if (!library.empty())
      detected.build.push_back(Args{"ar", "rcs"} + archive + library);
    Strings linked;
    const Language linker = languages.empty() ? Language::C : *languages.rbegin();
    Args runtimes = {"-lm", "-pthread"};
    if (linker != Language::Cxx && languages.contains(Language::Cxx))
      runtimes.emplace_back("-lstdc++");
    const auto link = [&](const fs::path &program, const Args &objects, const Args &libraries) {
      detected.build.push_back(Args{infoOf(linker).wrapperName} + objects + archive + libraries + runtimes +
                               Args{"-o", program});
      linked.push_back(program);
    };
    const bool hasTests = !googleTests.empty() || std::ranges::any_of(programs, &MainObject::isTest);
    for (const MainObject &program : programs)
      if (program.usesGoogleTest)
        link(fs::path(program.object).replace_extension(),
             Args{program.object} + std::exchange(googleTests, {}), {"-lgtest"});
      else if (program.isTest || !hasTests)
        link(fs::path(program.object).replace_extension(), {program.object}, {});
      else
        detected.advice.push_back(fmt::format("{} is not taken for a test, and is not run.", program.source));
    if (!googleTests.empty())
      link(out / "tests", googleTests, {"-lgtest_main", "-lgtest"});
    const std::string each =
        R"(s=0; for t; do if "$t"; then echo "ok $t"; else echo "FAIL: $t"; s=1; fi; done; exit $s)";
    detected.run = linked.size() > 1 ? Args{"sh", "-c", each, "sh"} + linked : linked;
    detected.comparesOutput = !hasTests;
    detected.advice.push_back(
        fmt::format("{} lists no links, so each {} is linked with all the sources that have no "
                    "main. Add any library that is missing, as in -- -lz.",
                    DatabaseName, hasTests ? "test program" : "program"));
    return detected;
  }

private:
  struct MainObject {
    std::string source;
    std::string object;
    bool isTest;
    bool usesGoogleTest;
  };

  fs::path top;
  fs::path out;
  std::map<fs::path, Args> compiled;
  Strings folders;
  std::vector<Args> compilations;
  std::vector<MainObject> programs;
  Strings googleTests;
  Strings library;
  std::set<Language> languages;
};

/// Those of C, C++ and Fortran. A database has no order, and a module has to be compiled before what uses it.
std::vector<DatabaseEntry> inOrderOfModules(std::vector<DatabaseEntry> entries) {
  std::erase_if(entries, [](const DatabaseEntry &entry) { return !isCpuSource(entry.file); });
  std::vector<Source> sources;
  sources.reserve(entries.size());
  for (const DatabaseEntry &entry : entries)
    sources.push_back(
        {.path = entry.file, .language = languageOf(entry.file).value(), .ownFlags = entry.command});
  return pick(entries, ModuleGraph(sources, {}).order());
}

} // namespace

std::vector<Args> compilersOfDatabase(const fs::path &file) {
  std::vector<Args> compilers;
  for (const DatabaseEntry &entry : fs::exists(file) ? readDatabase(file) : std::vector<DatabaseEntry>())
    if (const Args command = withoutLaunchers(entry.command); isCpuSource(entry.file) && !command.empty())
      addOnce(compilers, Args{command[0]});
  return compilers;
}

std::optional<DetectedBuild> detectCompileDatabase(const ProjectFolder &folder) {
  if (!folder.has(DatabaseName))
    return std::nullopt;
  DatabaseBuild build(folder);
  for (const DatabaseEntry &entry : inOrderOfModules(readDatabase(folder.path / DatabaseName)))
    build.compile(entry);
  DetectedBuild detected = build.finish();
  detected.compilers = compilersOfDatabase(folder.path / DatabaseName);
  return detected;
}

} // namespace wrongcode
