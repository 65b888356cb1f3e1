#include "toolchain/openmp.h"

#include "toolchain/compiler_family.h"

namespace wrongcode {
namespace {

fs::path prefixOf(const Toolchain &toolchain) { return toolchain.compiler.parent_path().parent_path(); }

std::vector<fs::path> foldersIn(const fs::path &folder) {
  std::error_code ignored;
  return {fs::directory_iterator(folder, ignored), {}};
}

/// Debian and conda use lib, Fedora and SUSE lib64, and LLVM's own builds lib/TRIPLE.
std::optional<fs::path> findOpenMpLibrary(const fs::path &prefix, const std::string &target,
                                          const char *name) {
  static OnceMap<std::vector<fs::path>> places;
  const auto listPlaces = [&] {
    std::vector<fs::path> folders;
    for (const char *libraries : {"lib64", "lib"}) {
      folders.push_back(prefix / libraries);
      for (const fs::path &folder : foldersIn(prefix / libraries))
        if (folder.filename().string().starts_with(target + "-"))
          folders.push_back(folder);
    }
    return folders;
  };
  for (const fs::path &folder : places.get(prefix / target, listPlaces))
    if (std::error_code ignored; fs::exists(folder / name, ignored))
      return folder / name;
  return std::nullopt;
}

std::optional<fs::path> ownOpenMpLibrary(const Toolchain &toolchain, const char *name) {
  return toolchain.targetFlags.empty() ? findOpenMpLibrary(prefixOf(toolchain), toolchain.target, name)
                                       : std::nullopt;
}

Args flagsToLinkWith(const fs::path &library) {
  const std::string folder = library.parent_path();
  return {"-L" + folder, "-Wl,-rpath," + folder};
}

Args flagsOfSiblingRuntime(const fs::path &prefix) {
  for (const fs::path &sibling : foldersIn(prefix.parent_path())) {
    const std::string libraries = sibling / "lib";
    if (!sibling.filename().string().starts_with("llvm-") || !fs::exists(libraries + "/libomp.so"))
      continue;
    for (const fs::path &resources : foldersIn(libraries + "/clang"))
      if (fs::exists(resources / "include/omp.h"))
        return Args{"-idirafter", resources / "include"} + flagsToLinkWith(libraries + "/libomp.so");
  }
  return {};
}

} // namespace

bool asksForOpenMp(const Args &flags) {
  return contains(flags, "-fopenmp") || hasFlagStarting(flags, "-fopenmp=");
}

bool asksForOffload(const Args &flags) { return hasFlagStarting(flags, "-fopenmp-targets="); }

bool hasOpenMpRuntime(const Toolchain &toolchain) {
  return compilerFamily(toolchain.family).shipsOpenMpRuntime || ownOpenMpLibrary(toolchain, "libomp.so");
}

Args borrowedOpenMp(const Toolchain &toolchain, const Args &flags) {
  static OnceMap<Strings> siblings;
  if (!contains(flags, "-fopenmp") || toolchain.family != Family::Clang || !toolchain.targetFlags.empty())
    return {};
  // Clang does not tell the loader where its runtime is.
  if (const auto own = ownOpenMpLibrary(toolchain, "libomp.so"))
    return (own->parent_path() == prefixOf(toolchain) / "lib" && !asksForOffload(flags)) ||
                   prefixOf(toolchain) == "/usr"
               ? Strings()
               : flagsToLinkWith(*own);
  if (asksForOffload(flags)) // what offloads has to be of the compiler's own version
    return {};
  return siblings.get(prefixOf(toolchain), [&] { return flagsOfSiblingRuntime(prefixOf(toolchain)); });
}

bool outgrewBorrowedOpenMp(const Toolchain &toolchain, const Args &flags, std::string_view messages) {
  return hasText(messages, "undefined") && hasText(messages, "__kmpc_") && !hasOpenMpRuntime(toolchain) &&
         !borrowedOpenMp(toolchain, flags).empty();
}

std::optional<fs::path> archerLibrary(const Toolchain &toolchain) {
  if (!hasOpenMpRuntime(toolchain))
    return std::nullopt;
  const auto usual = ownOpenMpLibrary(toolchain, "libarcher.so");
  return usual ? usual : ownOpenMpLibrary(toolchain, "libarcher.so.bak"); // as conda-forge names it
}

} // namespace wrongcode
