#include "kernel/project/first_manifest.h"

#include "support/error.h"

namespace wrongcode {
namespace {

std::string commandJson(const Args &command) { return "[\"" + join(command, "\", \"") + "\"]"; }

FirstManifest manifestOf(std::string buildSystem, const std::vector<Args> &build, const Args &run,
                         Strings advice = {}) {
  Args commands;
  for (const Args &command : build)
    commands.push_back(commandJson(command));
  advice.emplace_back(
      "The result of each test and the run's exit status are compared. If it prints results that should "
      "be compared too, remove \"compare\".");
  return {
      std::move(buildSystem),
      fmt::format(
          "{{\n  \"directory\": \".\",\n  \"build\": {},\n  \"run\": {},\n  \"compare\": \"status\"\n}}\n",
          commands.size() == 1 ? commands[0] : "[" + join(commands, ", ") + "]", commandJson(run)),
      std::move(advice)};
}

/// The first of the usual names for the tests' target that a makefile has a rule for.
std::optional<std::string> testTargetIn(const fs::path &makefile) {
  const std::string text = tryReadFile(makefile).value_or("");
  for (const char *target : {"check", "test", "tests", "run"})
    for (const std::string_view line : split(text, '\n'))
      if (const size_t colon = line.find(':'); colon != std::string_view::npos && !line.starts_with('\t') &&
                                               contains(split(line.substr(0, colon), ' '), target))
        return target;
  return std::nullopt;
}

FirstManifest endingInMake(std::string buildSystem, std::vector<Args> build,
                           const std::optional<std::string> &target) {
  build.push_back({"make"});
  return manifestOf(
      std::move(buildSystem), build, {"make", target.value_or("check")},
      target ? Strings()
             : Args{R"(No target for tests was found. Make "run" the command that tests the project.)"});
}

} // namespace

FirstManifest firstManifestFor(const fs::path &folder) {
  const auto has = [&](const char *name) { return fs::is_regular_file(folder / name); };
  const std::string out = "wrongcode-build";
  if (has("CMakeLists.txt"))
    return manifestOf(
        "CMake", {{"cmake", "-B", out}, {"cmake", "--build", out}},
        {"ctest", "--test-dir", out, "--no-tests=error"},
        {"If the tests are optional, add the option that turns them on. For --flags=as-built, add "
         "-DCMAKE_BUILD_TYPE=Release."});
  if (has("meson.build"))
    return manifestOf("Meson", {{"meson", "setup", out}, {"meson", "compile", "-C", out}},
                      {"meson", "test", "-C", out});
  const auto target = has("Makefile.am") ? "check" : testTargetIn(folder / "Makefile.in");
  if (has("configure"))
    return endingInMake("a configure script", {{"./configure"}}, target);
  if (has("configure.ac"))
    return endingInMake("autotools", {{"autoreconf", "--install"}, {"./configure"}}, target);
  for (const char *makefile : {"GNUmakefile", "makefile", "Makefile"})
    if (has(makefile))
      return endingInMake("Make", {}, testTargetIn(folder / makefile));
  throw Error(
      "this folder has no CMakeLists.txt, meson.build, configure, configure.ac or Makefile; run init at the "
      "top of a project. A single source needs no manifest: wrongcode run FILE");
}

} // namespace wrongcode
