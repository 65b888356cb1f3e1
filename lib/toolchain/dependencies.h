#pragma once

#include "execute/plan.h"

namespace wrongcode {

/// The prerequisites in a rule that `-MD` wrote.
Words parseMakeRule(std::string_view rule);

/// The folders that the preprocessor lists under -v. Those that do not exist count too, for one may be created.
Words searchedFolders(std::string_view log);

/// The other lines of such a log.
std::string withoutSearchedFolders(std::string_view log);

/// What a compilation read, and where a new header would shadow one of those.
Reads compileReads(const fs::path &ruleFile, const Words &systemFolders, const Words &userFolders);

/// The same for a link, from the linker's `--dependency-file`.
Reads linkReads(const fs::path &ruleFile, const Words &libraryFolders);

} // namespace wrongcode
