// What one build of a project did, so that later trials in the same folder need not run its build system.
#pragma once

#include "kernel/project/configure_steps.h"
#include "kernel/project/journal.h"

namespace wrongcode {

struct Recording {
  /// The entries of one call of the wrapper.
  using Call = std::vector<JournalEntry>;

  /// A file, or a member of an archive.
  struct Part {
    std::vector<std::pair<size_t, size_t>> makers{}; ///< The call and entry of each that gave these bytes.
    std::string bytes{};                             ///< Where none did.
  };

  struct CompiledFile {
    std::vector<Part> parts; ///< None if another tool has made it of what was compiled, as strip does.
    bool isArchive = false;
    uint64_t size = 0;
    fs::perms permissions{};
    fs::file_time_type time{};
  };

  std::vector<Call> calls;                     ///< In the order in which they ended.
  std::map<fs::path, CompiledFile> files;      ///< By their names in the tree.
  fs::path saved;                              ///< Has all else that the build wrote.
  std::map<std::string, fs::path> realNames{}; ///< Of the links' inputs, without symbolic links.
};

/// Of the build that has just ended. Nothing if its calls cannot be repeated by themselves.
std::optional<Recording> recordBuild(const fs::path &tree, const std::vector<JournalEntry> &entries,
                                     const TreeChanges &changes, const fs::path &saved);

/// The files but for compiled ones that the build has written since its first compilation, with their digests.
std::map<std::string, Digest> filesGenerated(const fs::path &tree, const std::vector<JournalEntry> &entries);

} // namespace wrongcode
