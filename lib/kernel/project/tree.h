// Lists and copies a project's files.
#pragma once

#include "kernel/project/project.h"

namespace wrongcode {

/// Copies a project so that no path in the copy leads back to it, and so that make builds everything anew.
/// Leaves out version control, build folders and the cache. Throws for one that cannot be built elsewhere.
/// Text files that name `original`, as a configured makefile does, come to name the copy.
void copyProject(const fs::path &from, const fs::path &to, const fs::path &original = {});

/// `text` with `to` wherever it names the folder `from`, through links or not.
std::string withFolderMoved(const std::string &text, const fs::path &from, const fs::path &to);

/// Changes with the sources, scripts and build files, but not with a report or a log that lies among them.
Digest digestOfProject(const Project &project);

/// Whether it belongs to a program with which CMake, Meson or Autoconf finds out what the compiler can do.
bool isConfigureCheck(const fs::path &path);

/// Whether a file may hold results, and is not what build systems and test runners leave.
bool mayHoldResults(const fs::path &name);

/// Whether a file in a copy is what an earlier build of the user's left.
bool isLeftover(const fs::path &file);

/// The regular files in a folder and below it, but for Git's own.
std::vector<fs::path> filesBelow(const fs::path &folder);

/// But for what Autoconf generates, which names all kinds of things.
std::vector<fs::path> codeAndRecipesOf(const Project &project);

/// Whether `digestOfProject` covers such a file.
bool isCodeOrRecipe(const fs::path &name);

} // namespace wrongcode
