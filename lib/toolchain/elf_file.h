// The sections and symbols of an ELF file of either class and byte order. Damaged bytes give empty ones.
#pragma once

#include "support/strings.h"

#include <bit>
#include <elf.h>
#include <optional>
#include <span>

namespace wrongcode {

inline std::string_view bytesAt(std::string_view bytes, uint64_t offset, uint64_t size = UINT64_MAX) {
  return bytes.substr(std::min<uint64_t>(offset, bytes.size()), size);
}

template <class Header, class Section, class Symbol> struct ElfFile {
  explicit ElfFile(std::string_view bytes) : bytes(bytes) {
    bytes.copy(reinterpret_cast<char *>(&header), sizeof header);
    header = reordered(header);
    sections = recordsIn<Section>(bytesAt(bytes, header.e_shoff, header.e_shnum * sizeof(Section)));
    const auto table = std::ranges::find(sections, SHT_SYMTAB, &Section::sh_type);
    symbolTable = static_cast<size_t>(table - sections.begin());
    symbols = recordsIn<Symbol>(contentOf(symbolTable));
  }

  [[nodiscard]] std::string_view contentOf(size_t section) const {
    return section < sections.size() ? bytesAt(bytes, sections[section].sh_offset, sections[section].sh_size)
                                     : "";
  }
  [[nodiscard]] std::string_view nameOf(const Section &section) const {
    return nameIn(header.e_shstrndx, section.sh_name);
  }
  [[nodiscard]] std::string_view nameOf(const Symbol &symbol) const {
    return nameIn(sections[symbolTable].sh_link, symbol.st_name);
  }

  /// Takes the fields that are used here from the file's byte order to the host's, or back.
  template <class Record> [[nodiscard]] Record reordered(Record record) const {
    const auto reverse = [](auto &...fields) {
      (std::ranges::reverse(std::as_writable_bytes(std::span(&fields, 1))), ...);
    };
    if ((header.e_ident[EI_DATA] == ELFDATA2MSB) == (std::endian::native == std::endian::big))
      return record;
    if constexpr (std::is_same_v<Record, Header>)
      reverse(record.e_shoff, record.e_shnum, record.e_shstrndx);
    else if constexpr (std::is_same_v<Record, Section>)
      reverse(record.sh_name, record.sh_type, record.sh_flags, record.sh_offset, record.sh_size,
              record.sh_link);
    else
      reverse(record.st_name, record.st_shndx, record.st_value);
    return record;
  }

  std::string_view bytes;
  Header header{};
  std::vector<Section> sections;
  size_t symbolTable; ///< Past the last section if there is none.
  std::vector<Symbol> symbols;

private:
  template <class Record> [[nodiscard]] std::vector<Record> recordsIn(std::string_view part) const {
    std::vector<Record> records(part.size() / sizeof(Record));
    part.copy(reinterpret_cast<char *>(records.data()), records.size() * sizeof(Record));
    for (Record &record : records)
      record = reordered(record);
    return records;
  }

  [[nodiscard]] std::string_view nameIn(size_t table, size_t offset) const {
    const std::string_view rest = bytesAt(contentOf(table), offset);
    return rest.substr(0, rest.find('\0'));
  }
};

/// What `read` makes of the file. Nothing if it is not ELF.
template <class Result, class Read> std::optional<Result> readElf(std::string_view bytes, Read read) {
  if (bytes.starts_with(ELFMAG "\2"))
    return read(ElfFile<Elf64_Ehdr, Elf64_Shdr, Elf64_Sym>(bytes));
  if (bytes.starts_with(ELFMAG "\1"))
    return read(ElfFile<Elf32_Ehdr, Elf32_Shdr, Elf32_Sym>(bytes));
  return std::nullopt;
}

} // namespace wrongcode
