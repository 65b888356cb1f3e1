// Questions about lists of flags, answered from flag_table.h.
#pragma once

#include "support/files.h"
#include "toolchain/flag_table.h"
#include "toolchain/language.h"

#include <functional>

namespace wrongcode {

/// How users and reports spell `BuildConfig::asBuilt`, among a cell's flags.
constexpr std::string_view AsBuiltWord = "as-built";

std::vector<Flag> groupFlags(const Args &flags);
Args filterFlags(const Args &flags, const std::function<bool(const Flag &)> &keep);
bool hasFlagStarting(const Args &flags, std::string_view prefix);

/// With the words of each `@file` in its place, and so on within those. One that is missing stays.
Args withResponseFilesRead(const Args &arguments, const fs::path &base);

/// Flags as a user gave them, with response files read, and paths made absolute from `base`.
/// Throws for a flag that would take the build out of our hands (`-c`, `-o`).
Args userFlags(const Args &flags, const fs::path &base);

/// Whether it optimises or relaxes arithmetic. A flag that is not known does not, for it may choose the
/// language or the ABI.
bool isOptimisation(const Flag &flag);

/// Whether the last -O, if there is one, turns optimisation on.
bool asksToOptimise(const Args &flags);
bool asksForLto(const Args &flags);

/// -ffast-math and its parts, whichever way they are set. Contraction is apart, for it is on by default.
bool relaxesArithmetic(const Flag &flag);
/// Whether it disables an assumption or a floating-point relaxation, and so says what the program means.
bool disablesAssumption(const Flag &flag);

/// Whether the checks hold under it. An -f flag that the table lacks may be a promise, as -fstrict-vtable-pointers is.
bool isModelled(const Flag &flag);

/// -I and its like, -D, -U and -include.
bool isPreprocessorFlag(const Flag &flag);

bool isWarningFlag(const Flag &flag);

/// The objects and libraries that the flags link, other than the standard ones.
Args prebuiltLibraries(const Args &flags);

/// A cell's flags with `replacement` in place of those that optimise.
Args referenceFlags(const Args &flags, const Args &replacement);

/// The same for the default reference.
inline Args unoptimisedFlags(const Args &flags) {
  return referenceFlags(flags, {"-O0", "-ffp-contract=off"});
}

/// Whether a cell's flags ask for the code that its reference's do. Debug information names the flags, so the
/// files may differ all the same. Without it, whether contraction matters is left for the files to show.
bool optimiseAlike(const Args &flags, const Args &reference);

/// Whether a cell's flags take its place when a project's build gives it: all that turns optimisation on.
bool givesWayToCell(const Flag &flag);

/// Those of a project's own flags that stay beside a cell's.
Args keptBeside(const Args &flags, const Args &own, bool asBuilt);

/// A cell's flags, joined with those that a project's build gives to one file.
Args withOwnFlags(const Args &flags, const Args &own, bool asBuilt = false);

/// Whether they bring a sanitizer's runtime, which cannot be linked statically.
bool linksSanitizer(const Args &flags);

Args compileFlags(const Args &flags, Language language);

/// Leaves out what cannot change a link, so that equal objects are linked once.
Args linkFlags(const Args &flags, std::string_view target);

/// The folders that `-I` and its like add.
Strings includeFoldersOf(const Args &flags);
Strings libraryFoldersOf(const Args &flags);

/// With each path of `-I`, `-include` and their like replaced by what `change` makes of it, one or several.
Args withIncludePaths(const Args &flags, const std::function<Args(const std::string &)> &change);

/// Files that flags name and that no dependency list mentions.
Strings filesNamedBy(const Args &flags, const fs::path &base = "/");

/// Whether the compiler's and the linker's dependency lists tell all that a step with these flags uses.
bool areCacheable(const Args &flags);

/// -DNAME="text"
std::string macroWithText(std::string_view name, const std::string &text);

} // namespace wrongcode
