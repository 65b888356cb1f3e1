#include "toolchain/object_file.h"

#include <array>
#include <elf.h>

namespace wrongcode {
namespace {

constexpr std::string_view ArchiveMagic = "!<arch>\n";
constexpr std::string_view ThinArchiveMagic = "!<thin>\n";
constexpr std::string_view BitcodeMagic = "BC\xc0\xde";

std::string_view bytesAt(std::string_view bytes, uint64_t offset, uint64_t size = UINT64_MAX) {
  return bytes.substr(std::min<uint64_t>(offset, bytes.size()), size);
}

template <class Record> std::vector<Record> recordsIn(std::string_view bytes) {
  std::vector<Record> records(bytes.size() / sizeof(Record));
  bytes.copy(reinterpret_cast<char *>(records.data()), records.size() * sizeof(Record));
  return records;
}

template <class Header, class Section, class Symbol> ObjectFacts readElf(std::string_view bytes) {
  const auto header = recordsIn<Header>(bytesAt(bytes, 0, sizeof(Header)));
  if (header.empty())
    return {};
  const auto sections =
      recordsIn<Section>(bytesAt(bytes, header[0].e_shoff, header[0].e_shnum * sizeof(Section)));
  const auto contentOf = [&](size_t index) {
    return index < sections.size() ? bytesAt(bytes, sections[index].sh_offset, sections[index].sh_size) : "";
  };
  const auto nameIn = [&](size_t table, size_t offset) {
    const std::string_view rest = bytesAt(contentOf(table), offset);
    return rest.substr(0, rest.find('\0'));
  };
  ObjectFacts facts;
  std::string code;
  for (size_t i = 0; i < sections.size(); ++i) {
    const std::string_view name = nameIn(header[0].e_shstrndx, sections[i].sh_name);
    facts.isFromCompiler |= name == ".comment";
    facts.hasInterpreter |= name == ".interp";
    if ((sections[i].sh_flags & SHF_EXECINSTR) != 0 && sections[i].sh_type == SHT_PROGBITS)
      code += contentOf(i);
    if (sections[i].sh_type == SHT_SYMTAB)
      for (const Symbol &symbol : recordsIn<Symbol>(contentOf(i)))
        if (ELF64_ST_TYPE(symbol.st_info) == STT_FILE)
          facts.sources.push_back(fs::path(nameIn(sections[i].sh_link, symbol.st_name)).filename());
  }
  facts.code = code.empty() ? "" : digestOf(code);
  return facts;
}

} // namespace

ObjectFacts readObject(std::string_view bytes) {
  if (bytes.starts_with(ELFMAG "\2"))
    return readElf<Elf64_Ehdr, Elf64_Shdr, Elf64_Sym>(bytes);
  if (bytes.starts_with(ELFMAG "\1"))
    return readElf<Elf32_Ehdr, Elf32_Shdr, Elf32_Sym>(bytes);
  return bytes.starts_with(BitcodeMagic) ? ObjectFacts{digestOf(bytes), {}, true} : ObjectFacts();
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

bool isCompiledFile(const fs::path &path) {
  constexpr std::array<std::string_view, 4> magics = {ELFMAG, ArchiveMagic, ThinArchiveMagic, BitcodeMagic};
  return startsWithAny(tryReadFile(path, ArchiveMagic.size()).value_or(""), magics);
}

} // namespace wrongcode
