// A makefile that nothing configures may name its compiler itself, so the copy is made to name the wrapper.
#pragma once

#include "toolchain/language.h"

#include <functional>
#include <set>

namespace wrongcode {

/// Gives what is to stand for a compiler, such as "gcc" or "$(CROSS)g++".
using CompilerReplacer = std::function<std::string(const std::string &compiler, Language language)>;

struct EditedMakefile {
  std::string text;
  std::set<std::string> variables; ///< Those of CC, CXX, FC, F77 and F90 that it sets.
};

/// Replaces the compiler in each assignment to one of those. Flags after it stay; a launcher such as ccache goes.
EditedMakefile withCompilersReplaced(std::string_view makefile, const CompilerReplacer &replacement);

/// Does that to each makefile below `folder`, and gives the variables that any of them sets.
std::set<std::string> replaceCompilersBelow(const fs::path &folder, const CompilerReplacer &replacement);

bool isMake(const Args &command);
/// It may also be a line for a shell.
bool startsWithMake(const Args &command);

} // namespace wrongcode
