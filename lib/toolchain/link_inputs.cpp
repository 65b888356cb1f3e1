#include "toolchain/link_inputs.h"

#include "toolchain/flags.h"

#include <array>

namespace wrongcode {
namespace {

constexpr std::string_view ArchiveMagic = "!<arch>\n";
constexpr std::string_view ThinArchiveMagic = "!<thin>\n";

/// A thin archive holds its members' paths in place of their bytes.
std::vector<Digest> memberDigests(std::string_view bytes, const fs::path &folder) {
  constexpr size_t headerSize = 60;
  const bool isThin = bytes.starts_with(ThinArchiveMagic);
  std::vector<Digest> members;
  std::string_view longNames;
  for (size_t at = ArchiveMagic.size(); at + headerSize <= bytes.size();) {
    std::string_view name = trim(bytes.substr(at, 16));
    const size_t size = parseNumber<size_t>(trim(bytes.substr(at + 48, 10))).value_or(bytes.size());
    const bool isIndex = name == "/" || name == "//" || name == "/SYM64/";
    const std::string_view content = bytes.substr(at + headerSize, isThin && !isIndex ? 0 : size);
    at += headerSize + content.size() + content.size() % 2;
    if (name == "//")
      longNames = content;
    if (isIndex)
      continue;
    if (name.starts_with('/'))
      name = longNames.substr(std::min(parseNumber<size_t>(name.substr(1)).value_or(0), longNames.size()));
    members.push_back(isThin ? digestOfFile(folder / name.substr(0, name.find("/\n"))).value_or("")
                             : digestOf(content));
  }
  return members;
}

std::optional<fs::path> findLibrary(const std::string &name, const Words &arguments) {
  Words files = {"lib" + name + ".so", "lib" + name + ".a"};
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

bool isStandardLibrary(const fs::path &path) {
  const std::string name = path.filename();
  return name.starts_with("lib") && prebuiltLibraries({"-l" + name.substr(3, name.find('.') - 3)}).empty();
}

void addLinkedFile(std::vector<LinkInput> &inputs, const fs::path &file, const fs::path &within) {
  const fs::path path = absoluteFrom(".", file).lexically_normal();
  if (!isCompiledFile(path))
    return;
  if (!isWithin(path, within)) {
    if (!isStandardLibrary(path))
      inputs.push_back({path, "", true});
    return;
  }
  const std::string bytes = tryReadFile(path).value_or("");
  if (bytes.starts_with(ArchiveMagic) || bytes.starts_with(ThinArchiveMagic))
    for (const Digest &member : memberDigests(bytes, path.parent_path()))
      inputs.push_back({path, member, true});
  else
    inputs.push_back({path, digestOf(bytes), hasText(path.filename().string(), ".so")});
}

} // namespace

bool isCompiledFile(const fs::path &path) {
  constexpr std::array<std::string_view, 4> magics = {"\177ELF", ArchiveMagic, ThinArchiveMagic,
                                                      "BC\xc0\xde"};
  return startsWithAny(tryReadFile(path, ArchiveMagic.size()).value_or(""), magics);
}

std::vector<LinkInput> linkInputsOf(const Words &arguments, const fs::path &within) {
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
