// Works out which files a compilation or a link has read.
#pragma once

#include "execute/plan.h"

namespace wrongcode {

/// The prerequisites in a rule that `-MD` wrote.
Strings parseMakeRule(std::string_view rule);

/// The folders that the preprocessor lists under -v. Those that do not exist count too, for one may be created.
Strings searchedFolders(std::string_view log);

/// The other lines of such a log.
std::string withoutSearchedFolders(std::string_view log);

/// What a compilation read, and where a new header would shadow one of those.
Reads compileReads(const fs::path &ruleFile, const Strings &systemFolders, const Strings &userFolders);

/// The same for a link, from the linker's `--dependency-file`.
Reads linkReads(const fs::path &ruleFile, const Strings &libraryFolders);

} // namespace wrongcode
