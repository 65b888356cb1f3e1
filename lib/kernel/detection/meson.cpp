#include "kernel/detection/build_systems.h"
#include "support/pattern.h"

namespace wrongcode {
namespace {

/// Meson keeps those that it was given in the first section of an INI file.
Args optionsInCommandLine(std::string_view text) {
  static const Pattern setting(R"(^([\w:.-]+) = (.*)$)");
  Args options;
  for (const std::string_view line : split(text.substr(0, text.find("\n[")), '\n'))
    if (const Strings groups = setting.groupsIn(line); !groups.empty())
      options.push_back("-D" + groups[1] + "=" + groups[2]);
  return options;
}

DetectedBuild mesonBuild(const std::string &out, const Args &options) {
  return {"Meson",
          {Args{"meson", "setup", out} + options, {"meson", "compile", "-C", out}},
          {"meson", "test", "-C", out}};
}

} // namespace

std::optional<DetectedBuild> detectMeson(const ProjectFolder &folder) {
  static const Pattern optimises(
      R"(buildtype'?\s*[=:]\s*'?(release|debugoptimized|minsize)|optimization'?\s*[=:]\s*'?[123s])");
  static const Pattern choosesLevel("-D(buildtype|optimization)=");
  if (!folder.has("meson.build"))
    return std::nullopt;
  const bool optimisesByItself = optimises.occursIn(folder.read("meson.build"));
  const std::vector<fs::path> builds = folder.foldersWith("meson-private/cmd_line.txt");
  for (const fs::path &out : builds) {
    const Args options = optionsInCommandLine(folder.read(out / "meson-private/cmd_line.txt"));
    if (const std::string typed = join(options, " ");
        choosesLevel.occursIn(typed) ? hasText(typed, "=plain") || optimises.occursIn(typed)
                                     : optimisesByItself) {
      DetectedBuild detected = mesonBuild(out, options);
      ProjectFolder::describeUsersBuild(detected, out, builds);
      detected.compilers = compilersOfDatabase(folder.path / out / "compile_commands.json");
      return detected;
    }
  }
  return mesonBuild(folder.newBuildFolder(), optimisesByItself || folder.purpose == DetectedFor::Manifest
                                                 ? Args()
                                                 : Args{"-Dbuildtype=release"});
}

} // namespace wrongcode
