#pragma once

#include "support/files.h"

namespace wrongcode {

/// An object or a library that goes into a link.
struct LinkInput {
  std::string name;      ///< An absolute path, or "-lz" for one that the toolchain has to find.
  Digest content{};      ///< Of the file, or of one member of an archive. Empty where it was not read.
  bool onDemand = false; ///< It is a library, or in one.
};

/// What a link's arguments name, but for the standard libraries. Only what lies in `within` is read.
std::vector<LinkInput> linkInputsOf(const Words &arguments, const fs::path &within);

/// Whether it is an object, a library or a program, going by its first bytes.
bool isCompiledFile(const fs::path &path);

} // namespace wrongcode
