#include "kernel/detection/build_systems.h"
#include "support/pattern.h"
#include "support/shell.h"

#include <map>

namespace wrongcode {
namespace {

struct CacheEntry {
  std::string type;
  std::string value;
};

using CMakeCache = std::map<std::string, CacheEntry>;

CMakeCache parseCMakeCache(const std::string &text) {
  static const Pattern entry(R"(^([\w.+-]+):([A-Z]+)=(.*)$)");
  CMakeCache cache;
  for (const std::string_view line : split(text, '\n'))
    if (const Strings groups = entry.groupsIn(line); !groups.empty())
      cache[groups[1]] = {groups[2], groups[3]};
  return cache;
}

/// What a user may have chosen. CMake finds its own tools again.
Args optionsIn(const CMakeCache &cache, const std::string &buildType) {
  static const Pattern affectsCode(
      R"(^CMAKE_(BUILD_TYPE|PREFIX_PATH|UNITY_BUILD|POSITION_INDEPENDENT_CODE|)"
      R"(INTERPROCEDURAL_OPTIMIZATION|(C|CXX|Fortran)_(FLAGS|STANDARD|EXTENSIONS)|)"
      R"((EXE|SHARED)_LINKER_FLAGS|TOOLCHAIN_FILE)$)");
  Args options;
  for (const auto &[name, entry] : cache) {
    const bool isOfBuildType = contains(Strings{"cmake_c_flags_" + buildType, "cmake_cxx_flags_" + buildType,
                                                "cmake_fortran_flags_" + buildType},
                                        lowerCase(name));
    if (name.starts_with("CMAKE_")
            ? isOfBuildType || (affectsCode.occursIn(name) && !entry.value.empty())
            : entry.type != "INTERNAL" && entry.type != "STATIC" && !entry.value.ends_with("-NOTFOUND"))
      options.push_back("-D" + name + "=" + entry.value);
  }
  return options;
}

Args optionsForRelease(const std::string &lists) {
  static const Pattern choosesLevel(
      R"((?i:^[^#\n]*\bset\s*\(\s*CMAKE_BUILD_TYPE\b)|^[^#\n]*-O([123s]|fast)\b)");
  static const Pattern enablesTests(
      R"(^\s*(?i:(?:cmake_dependent_)?option)\s*\(\s*((?:\w*_)?(?:(?:BUILD|ENABLE|WITH)_(?:UNIT_?)?TEST(?:S|ING)?)|)"
      R"([A-Za-z0-9]+_TESTS?)\b)");
  Args options = choosesLevel.occursIn(lists) ? Args() : Args{"-DCMAKE_BUILD_TYPE=Release"};
  for (const std::string_view line : split(lists, '\n'))
    if (const Strings groups = enablesTests.groupsIn(line);
        !groups.empty() && !startsWithAny(groups[1], Strings{"NO_", "SKIP_", "DISABLE_"}))
      options.push_back("-D" + groups[1] + "=ON");
  return options;
}

DetectedBuild cmakeBuild(const std::string &out, const Args &options) {
  return {"CMake",
          {Args{"cmake", "-B", out} + options, {"cmake", "--build", out}},
          {"ctest", "--test-dir", out, "--no-tests=error"}};
}

} // namespace

std::optional<DetectedBuild> detectCMake(const ProjectFolder &folder) {
  if (!folder.has("CMakeLists.txt"))
    return std::nullopt;
  if (folder.purpose == DetectedFor::Manifest) {
    DetectedBuild detected = cmakeBuild(folder.newBuildFolder(), {});
    detected.advice = {
        "If the tests are optional, add the option that turns them on. For --flags=as-built, add "
        "-DCMAKE_BUILD_TYPE=Release."};
    return detected;
  }
  const std::vector<fs::path> builds = folder.foldersWith("CMakeCache.txt");
  for (const fs::path &out : builds) {
    CMakeCache cache = parseCMakeCache(folder.read(out / "CMakeCache.txt"));
    const std::string buildType = lowerCase(cache["CMAKE_BUILD_TYPE"].value);
    if (std::error_code ignored;
        buildType == "debug" || !fs::equivalent(cache["CMAKE_HOME_DIRECTORY"].value, folder.path, ignored))
      continue;
    DetectedBuild detected = cmakeBuild(out, optionsIn(cache, buildType));
    ProjectFolder::describeUsersBuild(detected, out, builds);
    for (const std::string name : {"CMAKE_C_COMPILER", "CMAKE_CXX_COMPILER", "CMAKE_Fortran_COMPILER"})
      if (cache.contains(name))
        detected.compilers.push_back(
            withoutLaunchers(Args{cache[name].value} + splitWords(cache[name + "_ARG1"].value)));
    return detected;
  }
  return cmakeBuild(folder.newBuildFolder(), optionsForRelease(folder.read("CMakeLists.txt")));
}

} // namespace wrongcode
