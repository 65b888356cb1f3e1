#pragma once

#include "support/files.h"

#include <map>

namespace wrongcode {

/// A folder whose files wrongcode names and the user may edit. It keeps a list of what was written there, and
/// replaces nothing else.
class OutputFolder {
public:
  explicit OutputFolder(fs::path folder);

  /// Returns the name that it wrote to: "NAME.new" where NAME is the user's. A ".sh" file can be run.
  std::string write(const std::string &name, std::string_view text);

  /// Whether the file is as it was written.
  [[nodiscard]] bool isUnchanged(const std::string &name) const;

  /// Takes the file for one that was written as it is now.
  void markUnchanged(const std::string &name);

  void removeIfUnchanged(const std::string &name);
  void removeAllUnchanged();

  /// Whether the file lies in such a folder, and has changed since it was written.
  static bool isEdited(const fs::path &file);

private:
  fs::path folder;
  std::map<std::string, Digest> digests;
};

/// Within the folder that `explain` writes.
constexpr std::string_view ExplainStateName = ".wrongcode-explain";

/// Such a folder may lie in a project, and is no part of it.
inline bool isExplainFolder(const fs::path &folder) {
  std::error_code ignored;
  return fs::is_directory(folder / ExplainStateName, ignored);
}

} // namespace wrongcode
