#include "toolchain/conda/installer.h"

#include "support/process.h"
#include "toolchain/compiler_family.h"
#include "toolchain/conda/system_libraries.h"
#include "toolchain/target.h"

#include <future>
#include <nlohmann/json.hpp>
#include <sys/file.h>

namespace wrongcode {
namespace {

fs::path findConda() {
  // A shell that conda has set up has a function of that name, and the program's path in a variable.
  for (const std::string &name : {std::string("micromamba"), environmentValue("MAMBA_EXE"),
                                  std::string("mamba"), std::string("conda"), environmentValue("CONDA_EXE")})
    if (const auto found = name.empty() ? std::nullopt : findProgram(name))
      return *found;
  throw Error("compilers come from conda-forge, and none of micromamba, mamba and conda is on the PATH; "
              "micromamba is one file, and needs no root");
}

std::string packageName(std::string_view pattern) {
  return replaceAll(std::string(pattern), "{}",
                    "linux-" + (hostTarget() == "x86_64" ? "64" : targetInfo(hostTarget()).machine));
}

/// Of the packages that have arrived, in whichever folders this conda keeps them.
uint64_t bytesIn(const fs::path &folder) {
  uint64_t bytes = 0;
  std::error_code error;
  for (const auto &entry : fs::directory_iterator(folder, error))
    if (!entry.is_directory(error))
      bytes += entry.is_regular_file(error) ? entry.file_size(error) : 0;
    else if (!fs::exists(entry.path() / "info", error)) // as each has once it is unpacked
      bytes += bytesIn(entry.path());
  return bytes;
}

/// Old releases have another vendor in their triple.
fs::path cDriverIn(const fs::path &folder, Family family) {
  const std::string &name = compilerFamily(family).drivers[0];
  if (const auto plain = findProgram(folder / "bin" / name))
    return *plain;
  std::vector<fs::path> drivers;
  for (const auto &program : fs::directory_iterator(folder / "bin"))
    if (program.path().string().ends_with("-linux-gnu-" + name))
      drivers.push_back(program);
  if (drivers.empty())
    throw Error("the packages in {} have no {}", folder.string(), name);
  return std::ranges::min(drivers);
}

} // namespace

ToolchainInstaller::ToolchainInstaller()
    : conda(findConda()), downloads(toolchainsFolder() / ".wrongcode-downloads") {
  if (downloads.string().find_first_of(" \t\n%,\"'\\") != std::string::npos)
    throw Error("compilers cannot be installed in {}, for they take no space, quote, comma or % in their own "
                "path; set "
                "WRONGCODE_TOOLCHAINS to another folder",
                toolchainsFolder().string());
  makeFolders(downloads);
  lock = lockFile(toolchainsFolder() / ".wrongcode-lock", LOCK_EX);
}

// What was installed are hard links or copies, so only the index of packages is worth its room.
ToolchainInstaller::~ToolchainInstaller() {
  std::error_code ignored;
  for (const fs::path &entry : std::vector<fs::path>(fs::directory_iterator(downloads, ignored), {}))
    if (entry.filename() != "cache")
      fs::remove_all(entry, ignored);
}

std::string ToolchainInstaller::ask(const Args &arguments) const {
  const ProcessResult result = runProcess(
      {Args{conda} + arguments + Args{"--json", "--override-channels", "-c", "conda-forge"},
       {"CONDA_PKGS_DIRS=" + downloads.string(), "CONDA_REGISTER_ENVS=false", "CONDA_ALLOW_SOFTLINKS=false"}},
      {.time = std::chrono::hours(4), .memory = 64 * GiB, .output = 256 * MiB});
  if (!result.ending.succeeded())
    throw Error("{} {} ended with {}:\n{}", conda.filename().string(), arguments[0], toString(result.ending),
                abbreviate(trim(trim(result.err).empty() ? result.out : result.err), 2000));
  return result.out;
}

const Strings &ToolchainInstaller::versionsOf(const std::string &package) {
  return versions.get(package, [&] {
    const auto answer = nlohmann::json::parse(ask({"search", package}), nullptr, false);
    // The first is how micromamba and mamba answer, and the second how conda does.
    const nlohmann::json::json_pointer list(answer.contains("result") ? "/result/pkgs" : "/" + package);
    Strings found;
    for (const auto &build : answer.contains(list) ? answer[list] : nlohmann::json::array())
      if (const std::string version = build.value("version", ""); parseReleaseName("gcc-" + version))
        addOnce(found, version);
    std::ranges::sort(found, isOlderVersion);
    return found;
  });
}

const Strings &ToolchainInstaller::releases(Family family) {
  const Strings &found = versionsOf(packageName(compilerFamily(family).conda.compilers[0]));
  rememberReleases(family, found);
  return found;
}

ReleaseName ToolchainInstaller::resolve(const std::string &name) {
  auto release = parseReleaseName(name);
  if (!release)
    throw Error("'{}' names no release; say gcc-15, gcc-13.2, gfortran-15, clang-21 or flang-22", name);
  Strings offered = releases(release->family);
  if (release->isForFortran)
    offered = versionsOf(packageName(compilerFamily(release->family).conda.fortran[0]));
  const auto newest = std::find_if(offered.rbegin(), offered.rend(),
                                   [&](const std::string &version) { return release->describes(version); });
  if (newest == offered.rend())
    throw Error("conda-forge has no {} for this machine; it has {}", name,
                offered.empty() ? "no version" : join(offered, ", "));
  release->version = *newest;
  return *release;
}

InstalledToolchain ToolchainInstaller::install(const ReleaseName &release, const ByteProgress &progress) {
  const CompilerFamily::CondaPackages &packages = compilerFamily(release.family).conda;
  InstalledToolchain toolchain{release.family, release.version, {}, {}};
  toolchain.folder = toolchainsFolder() / toolchain.name();
  const auto hasVersion = [&](const std::string &pattern) {
    return contains(versionsOf(packageName(pattern)), release.version);
  };
  toolchain.hasFortran =
      (release.isForFortran || packages.alwaysHasFortran) && hasVersion(packages.fortran[0]);
  Args wanted = packages.ofAnyVersion;
  for (const std::string &pattern : packages.compilers + (toolchain.hasFortran ? packages.fortran : Args()))
    if (hasVersion(pattern))
      wanted.push_back(packageName(pattern) + "==" + release.version);
  const auto plan = nlohmann::json::parse(
      ask(Args{"create", "--dry-run", "-y", "-p", downloads / "plan"} + wanted), nullptr, false);
  uint64_t total = 0;
  if (const nlohmann::json::json_pointer fetched("/actions/FETCH"); plan.contains(fetched))
    for (const auto &package : plan[fetched])
      total += package.value("size", uint64_t{0});

  // Only what an installation that was killed has left may be replaced.
  const fs::path unfinished = toolchain.folder.string() + ".unfinished";
  if (fs::exists(toolchain.folder) && !fs::exists(unfinished))
    throw Error("{} exists already; {}", toolchain.folder.string(),
                findInstalled(toolchain.name()) ? "first run wrongcode toolchain remove " + toolchain.name()
                                                : "wrongcode did not make it, so move it away");
  removeToolchain(toolchain.folder);
  writeFile(unfinished, "");
  try {
    const uint64_t before = bytesIn(downloads);
    auto creation = std::async(std::launch::async,
                               [&] { return ask(Args{"create", "-y", "-p", toolchain.folder} + wanted); });
    while (creation.wait_for(std::chrono::milliseconds(200)) != std::future_status::ready)
      progress(std::min(std::max(bytesIn(downloads), before) - before, total), total);
    creation.get();
    toolchain.driver = cDriverIn(toolchain.folder, toolchain.family);
    useSystemLibraries(toolchain);
    requireThatItBuilds(toolchain, downloads);
  } catch (...) {
    removeToolchain(toolchain.folder);
    fs::remove(unfinished);
    throw;
  }
  markAsInstalled(toolchain);
  fs::remove(unfinished);
  return toolchain;
}

void removeToolchain(const fs::path &folder) {
  std::error_code error;
  if (fs::remove_all(folder, error); error)
    throw Error("{} cannot be removed: {}", folder.string(), error.message());
}

} // namespace wrongcode
