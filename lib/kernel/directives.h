#pragma once

#include "kernel/options.h"
#include "toolchain/flags.h"

namespace wrongcode {

/// The `wrongcode: KEY VALUE` comments of a source. Throws, with the line, for one that is not valid.
std::vector<Setting> readDirectives(std::string_view source, const fs::path &file,
                                    Language language = Language::Cxx);

/// What follows "wrongcode:" in each of a C or C++ file's directives, valid or not.
Strings directiveTexts(const fs::path &file);

} // namespace wrongcode
