#include "kernel/detection/build_systems.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

std::vector<fs::path> visibleFoldersIn(const fs::path &folder) {
  std::vector<fs::path> folders;
  std::error_code ignored;
  for (const fs::directory_entry &entry : fs::directory_iterator(folder, ignored))
    if (entry.is_directory(ignored) && !entry.path().filename().string().starts_with('.'))
      folders.push_back(entry.path());
  return folders;
}

} // namespace

std::string ProjectFolder::read(const fs::path &name) const {
  return replaceAll(std::string(withoutByteOrderMark(tryReadFile(path / name, 64 * MiB).value_or(""))),
                    "\r\n", "\n");
}

std::vector<fs::path> ProjectFolder::foldersWith(const fs::path &name) const {
  std::vector<fs::path> found;
  if (purpose == DetectedFor::Manifest)
    return found;
  for (const fs::path &child : visibleFoldersIn(path))
    for (const fs::path &folder : has(child / name) ? std::vector{child} : visibleFoldersIn(child))
      if (has(folder / name))
        found.push_back(folder.lexically_relative(path));
  std::ranges::sort(found, std::greater(),
                    [&](const fs::path &folder) { return fs::last_write_time(path / folder / name); });
  return found;
}

void ProjectFolder::describeUsersBuild(DetectedBuild &detected, const fs::path &out,
                                       const std::vector<fs::path> &all) {
  detected.isUsers = true;
  detected.buildSystem += ", configured as in " + out.string();
  for (const fs::path &other : all)
    if (other != out)
      detected.advice.push_back(
          fmt::format("Your build in {} is not tested. For that, give its commands with --build and --run.",
                      other.string()));
}

std::string ProjectFolder::newBuildFolder() const {
  return purpose == DetectedFor::Manifest || fs::exists(path / "build") ? "wrongcode-build" : "build";
}

std::optional<DetectedBuild> detectBuild(const fs::path &folder, DetectedFor purpose) {
  const ProjectFolder project{fs::canonical(folder), purpose};
  // A Python package may have CMake or Meson below it, and a makefile for its manual.
  if (auto detected = detectPythonBackend(project))
    return detected;
  std::vector<DetectedBuild> offered;
  for (const auto detect : {detectCMake, detectMeson, detectConfigure})
    if (auto detected = detect(project))
      offered.push_back(std::move(*detected));
  std::ranges::stable_partition(offered, &DetectedBuild::isUsers);
  for (size_t i = 1; i < offered.size(); ++i)
    offered[0].advice.push_back(
        fmt::format("It can also be built with {}, whose tests may be others.", offered[i].buildSystem));
  if (!offered.empty())
    return offered[0];
  for (const auto detect : {detectSetuptools, detectMake, detectCompileDatabase})
    if (auto detected = detect(project))
      return detected;
  return std::nullopt;
}

std::string_view namesOfBuildFiles() {
  return "CMakeLists.txt, meson.build, configure, configure.ac, Makefile, setup.py, pyproject.toml or "
         "compile_commands.json";
}

} // namespace wrongcode
