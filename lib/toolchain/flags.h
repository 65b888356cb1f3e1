#pragma once

#include "support/files.h"
#include "toolchain/flag_table.h"

#include <functional>

namespace wrongcode {

/// A kernel of several is of the last of them.
enum class Language : uint8_t { C, Cxx, Ir, Cuda, Python };

inline bool isCOrCxx(Language language) { return language <= Language::Cxx; }

/// ".c", ".cpp", ".ll"
std::string extensionOf(Language language);

/// Among a cell's flags, it stands for those that a project's build optimises with.
constexpr std::string_view AsBuilt = "as-built";

std::vector<Flag> groupFlags(const Words &flags);
Words filterFlags(const Words &flags, const std::function<bool(const Flag &)> &keep);
bool hasFlagStarting(const Words &flags, std::string_view prefix);

/// With the words of each `@file` in its place, and so on within those. One that is missing stays.
Words withResponseFilesRead(const Words &arguments, const fs::path &base);

/// Flags as a user gave them, with response files read, and paths made absolute from `base`.
/// Throws for a flag that would take the build out of our hands (`-c`, `-o`).
Words userFlags(const Words &flags, const fs::path &base);

/// Whether it optimises or relaxes arithmetic. A flag that is not known does not, for it may choose the
/// language or the ABI.
bool isOptimisation(const Flag &flag);

/// Whether the last -O, if there is one, turns optimisation on.
bool asksToOptimise(const Words &flags);

/// -ffast-math and its parts, whichever way they are set. Contraction is apart, for it is on by default.
bool relaxesArithmetic(const Flag &flag);
/// Whether it takes an assumption or a licence from the compiler, and so says what the program means.
bool withdrawsAssumption(const Flag &flag);

/// -I and its like, -D, -U and -include.
bool isPreprocessorFlag(const Flag &flag);

bool isWarningFlag(const Flag &flag);

/// The objects and libraries that the flags link, other than the standard ones.
Words prebuiltLibraries(const Words &flags);

/// A cell's flags with `replacement` in place of those that optimise.
Words referenceFlags(const Words &flags, const Words &replacement);

/// Whether a cell's flags take its place when a project's build gives it: all that turns optimisation on.
bool givesWayToCell(const Flag &flag);

/// Those of a project's own flags that stay beside a cell's.
Words keptBeside(const Words &flags, const Words &own);

/// A cell's flags, joined with those that a project's build gives to one file.
Words withOwnFlags(const Words &flags, const Words &own);

Words compileFlags(const Words &flags, Language language);

/// Leaves out what cannot change a link, so that equal objects are linked once.
Words linkFlags(const Words &flags, std::string_view target);

/// The folders that `-I` and its like add.
Words includeFoldersOf(const Words &flags);
Words libraryFoldersOf(const Words &flags);

/// With each path of `-I`, `-include` and their like replaced by what `change` makes of it, one or several.
Words withIncludePaths(const Words &flags, const std::function<Words(const std::string &)> &change);

/// Files that flags name and that no dependency list mentions.
Words filesNamedBy(const Words &flags, const fs::path &base = "/");

/// Whether the compiler's and the linker's dependency lists tell all that a step with these flags uses.
bool areCacheable(const Words &flags);

} // namespace wrongcode
