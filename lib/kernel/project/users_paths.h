// Turns paths in the copy back into the user's.
#pragma once

#include "kernel/project/journal.h"

#include <unordered_map>

namespace wrongcode {

/// Turns the paths that compilers and sanitizers print of a project's copy into those of the user's files.
class UsersPaths {
public:
  UsersPaths(fs::path tree, fs::path original) : tree(std::move(tree)), original(std::move(original)) {}

  /// Learns how one compilation spells its files. A spelling that comes to mean two files is left alone.
  void learn(const JournalEntry &entry);

  [[nodiscard]] std::string in(const std::string &text) const;

private:
  fs::path tree;
  fs::path original;
  std::unordered_map<std::string, std::string> spellings;
};

} // namespace wrongcode
