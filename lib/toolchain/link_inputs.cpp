#include "toolchain/link_inputs.h"

#include "toolchain/flags.h"

#include <array>

namespace wrongcode {
namespace {

std::optional<fs::path> findLibrary(const std::string &name, const Args &arguments) {
  Strings files = {"lib" + name + ".so", "lib" + name + ".a"};
  if (name.starts_with(':'))
    files = {name.substr(1)};
  else if (contains(arguments, "-static"))
    files.erase(files.begin());
  for (const std::string &folder : libraryFoldersOf(arguments))
    for (const std::string &file : files)
      if (fs::exists(fs::path(folder) / file))
        return fs::path(folder) / file;
  return std::nullopt;
}

/// libtool links C++ with -nostdlib, and names what the driver would have added.
bool isStandardLibrary(const fs::path &path) {
  constexpr std::array startFiles = {"crt", "Scrt", "gcrt", "rcrt", "clang_rt.crt"};
  const std::string name = path.filename();
  if (name.ends_with(".o"))
    return startsWithAny(name, startFiles);
  return name.starts_with("lib") && prebuiltLibraries({"-l" + name.substr(3, name.find('.') - 3)}).empty();
}

void addLinkedFile(std::vector<LinkInput> &inputs, const fs::path &file,
                   const std::vector<fs::path> &within) {
  const fs::path path = absoluteFrom(".", file).lexically_normal();
  if (!isCompiledFile(path))
    return;
  if (std::ranges::none_of(within, [&](const fs::path &folder) { return isWithin(path, folder); })) {
    if (!isStandardLibrary(path))
      inputs.push_back({path, "", true});
    return;
  }
  const bool isLibrary = isArchive(path) || hasText(path.filename().string(), ".so");
  for (const std::string &member : membersOf(path))
    inputs.push_back({path, digestOf(member), isLibrary, readObject(member)});
}

} // namespace

std::vector<LinkInput> linkInputsOf(const Args &arguments, const std::vector<fs::path> &within) {
  std::vector<LinkInput> inputs;
  for (const Flag &flag : groupFlags(arguments)) {
    const std::string word = join(flag, "");
    if (word.starts_with("-l")) {
      if (const auto found = findLibrary(word.substr(2), arguments))
        addLinkedFile(inputs, *found, within);
      else if (!prebuiltLibraries(flag).empty())
        inputs.push_back({word, "", true});
    } else if (word.starts_with("-Wl,")) {
      for (const std::string_view part : split(word, ','))
        if (part.ends_with(".a") || part.ends_with(".o"))
          addLinkedFile(inputs, part, within);
    } else if (!word.starts_with('-')) {
      addLinkedFile(inputs, word, within);
    }
  }
  return inputs;
}

} // namespace wrongcode
