#include "toolchain/object_file.h"

#include "toolchain/elf_file.h"

#include <array>

namespace wrongcode {
namespace {

constexpr std::string_view ArchiveMagic = "!<arch>\n";
constexpr std::string_view ThinArchiveMagic = "!<thin>\n";
constexpr std::string_view BitcodeMagic = "BC\xc0\xde";

template <class Elf> ObjectFacts factsOf(const Elf &elf) {
  ObjectFacts facts;
  std::string code;
  for (size_t i = 0; i < elf.sections.size(); ++i) {
    const auto &section = elf.sections[i];
    facts.isFromCompiler |= elf.nameOf(section) == ".comment";
    facts.hasInterpreter |= elf.nameOf(section) == ".interp";
    if ((section.sh_flags & SHF_EXECINSTR) != 0 && section.sh_type == SHT_PROGBITS)
      code += elf.contentOf(i);
  }
  for (const auto &symbol : elf.symbols)
    if (ELF64_ST_TYPE(symbol.st_info) == STT_FILE)
      facts.sources.push_back(fs::path(elf.nameOf(symbol)).filename());
  facts.code = code.empty() ? "" : digestOf(code);
  return facts;
}

} // namespace

ObjectFacts readObject(std::string_view bytes) {
  if (bytes.starts_with(BitcodeMagic))
    return {digestOf(bytes), {}, true};
  return readElf<ObjectFacts>(bytes, [](const auto &elf) { return factsOf(elf); }).value_or(ObjectFacts());
}

std::vector<std::string> membersOf(const fs::path &file) {
  constexpr size_t headerSize = 60;
  const std::string whole = tryReadFile(file).value_or("");
  const std::string_view bytes = whole;
  const bool isThin =
      bytes.starts_with(ThinArchiveMagic); // it holds its members' paths in place of their bytes
  if (!isThin && !bytes.starts_with(ArchiveMagic))
    return {whole};
  std::vector<std::string> members;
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
      name = bytesAt(longNames, parseNumber<size_t>(name.substr(1)).value_or(0));
    members.push_back(isThin ? tryReadFile(file.parent_path() / name.substr(0, name.find("/\n"))).value_or("")
                             : std::string(content));
  }
  return members;
}

bool isArchive(const fs::path &path) {
  return startsWithAny(tryReadFile(path, ArchiveMagic.size()).value_or(""),
                       std::array{ArchiveMagic, ThinArchiveMagic});
}

bool isCompiledFile(const fs::path &path) {
  constexpr std::array<std::string_view, 4> magics = {ELFMAG, ArchiveMagic, ThinArchiveMagic, BitcodeMagic};
  return startsWithAny(tryReadFile(path, ArchiveMagic.size()).value_or(""), magics);
}

} // namespace wrongcode
