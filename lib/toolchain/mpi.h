// MPI's compiler wrappers and launchers.
#pragma once

#include "support/files.h"

namespace wrongcode {

/// mpicc, mpicxx, mpifort and their like.
bool isMpiWrapper(const std::string &compiler);

/// The compiler that such a wrapper runs, and the flags that it adds. Any other command stays as it is.
Args withoutMpiWrapper(const Args &command);

/// Whether it is the path of a launcher that `launchersInRankOrder` has a script for.
bool isLauncherOnPath(const fs::path &program);

/// The name and the text of a shell script for each launcher on the PATH. It runs the launcher, and prints what
/// the ranks print one rank after another, by way of files in `folder`.
std::vector<std::pair<std::string, std::string>> launchersInRankOrder(const fs::path &folder);

/// For each job that those scripts have run since the last call, the number of lines that each rank printed.
Strings takeLinesOfRanks(const fs::path &folder);

/// The source of a module `mpi` for a compiler that cannot read the one that is installed. It needs mpif.h.
constexpr std::string_view MpiModuleSource = "module mpi\n  include 'mpif.h'\nend module\n";

} // namespace wrongcode
