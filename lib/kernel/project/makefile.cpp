#include "kernel/project/makefile.h"

#include <array>
#include <fmt/format.h>

namespace wrongcode {
namespace {

std::string makefileOf(const Words &command, fs::path folder) {
  Words names = {"GNUmakefile", "makefile", "Makefile"};
  for (size_t i = 1; i < command.size(); ++i) {
    const std::string &word = command[i];
    const std::string value = word.size() > 2 ? word.substr(2) : command[std::min(i + 1, command.size() - 1)];
    if (word.starts_with("-C"))
      folder /= value;
    else if (word.starts_with("-f"))
      names = {value};
  }
  for (const std::string &name : names)
    if (auto text = tryReadFile(folder / name))
      return std::move(*text);
  return "";
}

} // namespace

std::string flagsInCompilerVariable(std::string_view makefile, std::string_view variable) {
  constexpr std::array opening = {"ifeq", "ifneq", "ifdef", "ifndef", "define "};
  const std::string joined = replaceAll(replaceAll(std::string(makefile), "\\\r\n", " "), "\\\n", " ");
  std::string flags;
  int depth = 0;
  for (const std::string_view whole : split(joined, '\n')) {
    const std::string_view line = whole.starts_with('\t') ? "" : trim(whole.substr(0, whole.find('#')));
    depth += startsWithAny(line, opening) ? 1 : 0;
    depth -= line == "endif" || line == "endef" ? 1 : 0;
    const size_t equals = line.find('=');
    if (depth > 0 || !line.starts_with(variable) || equals == std::string_view::npos)
      continue;
    const std::string_view how = trim(line.substr(variable.size(), equals - variable.size()));
    const std::string value = replaceAll(" " + std::string(line.substr(equals + 1)), "\t", " ");
    const std::string given = value.substr(std::min(value.find(" -"), value.size()));
    if (hasText(value, fmt::format("({})", variable)) || hasText(value, "$(shell"))
      continue; // make would have to work it out
    if (how == "+")
      flags += given;
    else if (how.empty() || how == ":" || how == "::")
      flags = given;
  }
  return flags;
}

std::string makeFlagsFor(const Words &command, const fs::path &folder, const fs::path &c,
                         const fs::path &cxx) {
  if (!command[0].ends_with("make") || command[0].ends_with("cmake"))
    return "";
  const std::string makefile = makefileOf(command, folder);
  const auto setting = [&](std::string_view variable, const fs::path &compiler) {
    const std::string flags = replaceAll(flagsInCompilerVariable(makefile, variable), "\\", "\\\\");
    return fmt::format("{}={}{}", variable, compiler.string(),
                       replaceAll(replaceAll(flags, " ", "\\ "), "$", "$$"));
  };
  return setting("CC", c) + " " + setting("CXX", cxx);
}

} // namespace wrongcode
