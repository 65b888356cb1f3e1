// What an object, a library or a program shows of where it came from.
#pragma once

#include "support/files.h"

namespace wrongcode {

struct ObjectFacts {
  Digest code;     ///< Of its instructions alone, so it is the same after strip, objcopy or a new run path.
  Strings sources; ///< The file names in its symbol table.
  bool isFromCompiler = false; ///< Assemblers leave no comment section.
  bool hasInterpreter = false;
};

/// Any bytes will do; those that are neither ELF nor LLVM's bitcode show nothing.
ObjectFacts readObject(std::string_view bytes);

/// The members of an archive, or else the file itself.
std::vector<std::string> membersOf(const fs::path &file);

bool isArchive(const fs::path &path);

/// Whether it is an object, a library or a program, going by its first bytes.
bool isCompiledFile(const fs::path &path);

} // namespace wrongcode
