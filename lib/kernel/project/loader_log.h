// Reads what glibc's dynamic loader writes under LD_DEBUG=files.
#pragma once

#include "support/files.h"

namespace wrongcode {

/// One program, from its start to its end.
struct LoadedProgram {
  struct Library {
    std::string path;
    std::string neededBy; ///< Empty if dlopen asked for it.
  };

  std::string name; ///< As it was called.
  std::vector<Library> libraries;
};

/// The variables under which each process writes such a log into `folder`.
Args loaderLogVariables(const fs::path &folder);

/// Of one process, which may have become several programs in turn.
std::vector<LoadedProgram> parseLoaderLog(std::string_view log);

} // namespace wrongcode
