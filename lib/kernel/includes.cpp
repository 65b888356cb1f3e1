#include "kernel/includes.h"

namespace wrongcode {
namespace {

void addIncludes(const fs::path &file, const Strings &folders, std::set<fs::path> &found) {
  if (std::error_code missing;
      !fs::is_regular_file(file, missing) || !found.insert(fs::canonical(file)).second)
    return;
  const std::string text = tryReadFile(file, 64 * MiB).value_or("");
  for (const std::string_view line : split(text, '\n'))
    if (const size_t start = line.find_first_of("\"<") + 1; start > 0 && trim(line).starts_with('#'))
      for (const std::string &folder : Strings{file.parent_path()} + folders)
        addIncludes(fs::path(folder) / line.substr(start, line.find_first_of("\">", start) - start), folders,
                    found);
}

} // namespace

std::set<fs::path> includesNamedIn(const Kernel &kernel, const Args &flags) {
  std::set<fs::path> found;
  for (const Source &source : kernel.sources)
    addIncludes(source.path, includeFoldersOf(flags), found);
  return found;
}

} // namespace wrongcode
