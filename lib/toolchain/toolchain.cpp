#include "toolchain/toolchain.h"

#include "toolchain/compiler_family.h"
#include "toolchain/devices.h"

#include <cstring>
#include <set>

namespace wrongcode {

Args Toolchain::driver(Language language) const {
  return Args{language == Language::C         ? cDriver
              : language == Language::Fortran ? fortranDriver
                                              : cxxDriver} +
         targetFlags;
}

std::string Toolchain::familyName() const {
  return isNamedForFortran ? std::string(compilerFamily(family).fortranName) : toString(family);
}

bool Toolchain::matches(std::string_view pattern) const {
  const size_t slash = pattern.find('/');
  if (slash != std::string_view::npos && pattern.substr(slash + 1) != target)
    return false;
  const std::string wanted = lowerCase(pattern.substr(0, slash));
  return std::ranges::any_of(Strings{toString(family), familyName()}, [&](const std::string &start) {
    return wanted == start || (start + "-" + version + ".").starts_with(wanted + ".");
  });
}

bool isOlderVersion(std::string_view version, std::string_view other) {
  return strverscmp(std::string(version).c_str(), std::string(other).c_str()) < 0;
}

Family otherFamily(Family family) { return compilerFamily(family).independent; }

Args lenientFlags(const Toolchain &toolchain) {
  return toolchain.target == DeviceTarget ? Args() : compilerFamily(toolchain.family).lenientFlags(toolchain);
}

Args optimisedFunctionsFlags(Family family, const Args &flags) {
  return asksToOptimise(flags) ? Args() : compilerFamily(family).optimisedFunctionsFlags;
}

Strings optimisedFunctionsIn(std::string_view printed) {
  constexpr std::string_view heading = ";; Function ";
  std::set<std::string> names;
  for (const std::string_view line : split(printed, '\n'))
    if (line.starts_with(heading))
      names.emplace(line.substr(heading.size(), line.find(" (") - heading.size()));
  return {names.begin(), names.end()};
}

BuildStep probeStep(Args command, std::string salt) {
  // A limit of its own: a short --build-timeout is meant for kernels.
  return {.command = std::move(command),
          .environment = compilerEnvironment(),
          .salt = std::move(salt),
          .timeout = Seconds(60)};
}

const Args &compilerEnvironment() {
  static const Args environment = [] {
    // The locale, because messages are read. Huge pages save a short compilation about a tenth of its time.
    Args variables = {"LC_ALL=C", "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216"};
    for (const char *name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH",
                             "LD_LIBRARY_PATH", "LD_RUN_PATH"}) {
      const std::string value = environmentValue(name);
      Strings folders;
      for (const std::string_view folder : split(value, ':'))
        folders.push_back(absoluteFrom(".", folder));
      if (!folders.empty())
        variables.push_back(std::string(name) + "=" + join(folders, ":"));
    }
    for (const char *name :
         {"GCC_EXEC_PREFIX", "GCC_COMPARE_DEBUG", "CCC_OVERRIDE_OPTIONS", "CLANG_NO_DEFAULT_CONFIG",
          "SOURCE_DATE_EPOCH", "LD_PRELOAD", "LDEMULATION", "GNUTARGET"})
      if (const std::string value = environmentValue(name); !value.empty())
        variables.push_back(std::string(name) + "=" + value);
    return variables;
  }();
  return environment;
}

} // namespace wrongcode
