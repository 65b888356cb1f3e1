#include "toolchain/object_symbols.h"

#include "support/error.h"
#include "toolchain/elf_file.h"

#include <array>

namespace wrongcode {
namespace {

bool isReachedOnlyByName(std::string_view section) {
  constexpr std::array usual = {".text",  ".data", ".bss",     ".rodata",   ".tdata",    ".tbss",
                                ".sdata", ".sbss", ".srodata", ".eh_frame", ".note.gnu", ".gcc_except_table",
                                ".sframe"};
  return startsWithAny(section, usual);
}

template <class Elf> std::optional<ObjectSymbols> symbolsOf(const Elf &elf) {
  if (elf.symbols.empty())
    return std::nullopt;
  ObjectSymbols found;
  for (const auto &section : elf.sections) {
    if (elf.nameOf(section).starts_with(".gnu.lto_"))
      return std::nullopt;
    found.hasSpecialSection |=
        (section.sh_flags & SHF_ALLOC) != 0 && !isReachedOnlyByName(elf.nameOf(section));
  }
  for (const auto &symbol : elf.symbols) {
    const std::string name(elf.nameOf(symbol));
    const auto binding = ELF64_ST_BIND(symbol.st_info);
    if (binding == STB_LOCAL)
      continue;
    if (symbol.st_shndx == SHN_UNDEF || symbol.st_shndx == SHN_COMMON)
      found.undefined.push_back(name);
    if (symbol.st_shndx == SHN_UNDEF)
      continue;
    const auto type = ELF64_ST_TYPE(symbol.st_info);
    const bool isInGroup =
        symbol.st_shndx < elf.sections.size() && (elf.sections[symbol.st_shndx].sh_flags & SHF_GROUP) != 0;
    if (symbol.st_shndx == SHN_COMMON)
      found.commons.push_back(name);
    else if (isInGroup)
      found.comdats[name] =
          elf.sections[symbol.st_shndx].sh_type == SHT_NOBITS ? "" : digestOf(elf.contentOf(symbol.st_shndx));
    else if (type == STT_TLS)
      found.threadLocals.push_back(name);
    else
      (binding == STB_GLOBAL && type == STT_FUNC ? found.functions : found.data)
          .push_back(
              {name, static_cast<uint8_t>(ELF64_ST_VISIBILITY(symbol.st_other)), binding != STB_GLOBAL});
  }
  return found;
}

template <class Record> std::string_view bytesOf(const Record &record) {
  return {reinterpret_cast<const char *>(&record), sizeof record};
}

/// Globals come last in a symbol table, so no relocation changes. The two longer tables go at the file's end.
template <class Elf>
std::optional<std::string> addSymbols(const Elf &elf, std::string_view label, size_t step,
                                      const std::vector<ObjectSymbols::Symbol> &functions,
                                      const Strings &undefined) {
  const auto found =
      std::ranges::find_if(elf.symbols, [&](const auto &symbol) { return elf.nameOf(symbol) == label; });
  if (found == elf.symbols.end())
    return std::nullopt;
  const size_t nameTable = elf.sections[elf.symbolTable].sh_link;
  std::string symbols(elf.contentOf(elf.symbolTable));
  std::string names(elf.contentOf(nameTable));
  const auto add = [&](auto symbol, const std::string &name) {
    symbol.st_name = static_cast<uint32_t>(names.size());
    symbols += bytesOf(elf.reordered(symbol));
    (names += name) += '\0';
  };
  auto function = *found;
  for (const auto &[name, visibility, isWeak] : functions) {
    function.st_info = static_cast<uint8_t>(ELF64_ST_INFO(isWeak ? STB_WEAK : STB_GLOBAL, STT_FUNC));
    function.st_other = visibility;
    add(function, name);
    function.st_value += step;
  }
  decltype(function) reference{};
  reference.st_info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE);
  for (const std::string &name : undefined)
    add(reference, name);
  std::string object(elf.bytes);
  for (const auto &[index, content] : {std::pair(elf.symbolTable, symbols), {nameTable, names}}) {
    constexpr size_t alignment = 8;
    object.resize((object.size() + alignment - 1) / alignment * alignment);
    auto section = elf.sections.at(index);
    section.sh_offset = static_cast<decltype(section.sh_offset)>(object.size());
    section.sh_size = static_cast<decltype(section.sh_size)>(content.size());
    object.replace(elf.header.e_shoff + index * sizeof section, sizeof section,
                   bytesOf(elf.reordered(section)));
    object += content;
  }
  return object;
}

} // namespace

std::optional<ObjectSymbols> readSymbols(std::string_view object) {
  return readElf<ObjectSymbols>(object, [](const auto &elf) { return symbolsOf(elf); });
}

std::string withSymbols(std::string_view object, std::string_view label, size_t step,
                        const std::vector<ObjectSymbols::Symbol> &functions, const Strings &undefined) {
  auto result = readElf<std::string>(
      object, [&](const auto &elf) { return addSymbols(elf, label, step, functions, undefined); });
  if (!result)
    throw Error("the compiler left the label {} out of an object", label);
  return std::move(*result);
}

} // namespace wrongcode
