#pragma once

#include "toolchain/object_file.h"

namespace wrongcode {

/// An object or a library that goes into a link.
struct LinkInput {
  std::string name;      ///< An absolute path, or "-lz" for one that the toolchain has to find.
  Digest content{};      ///< Of the file, or of one member of an archive. Empty where it was not read.
  bool onDemand = false; ///< It is a library, or in one.
  ObjectFacts facts{};
};

/// What a link's arguments name, but for the standard libraries. Only what lies in `within` is read.
std::vector<LinkInput> linkInputsOf(const Args &arguments, const std::vector<fs::path> &within);

} // namespace wrongcode
