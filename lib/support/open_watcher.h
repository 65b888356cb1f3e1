#pragma once

#include "support/files.h"

#include <map>

namespace wrongcode {

/// Tells which of some files any process opens or runs from now on.
class OpenWatcher {
public:
  /// Throws if Linux allows no more watches.
  explicit OpenWatcher(const std::vector<fs::path> &files);

  /// Those of `files` that have been opened or replaced. Ask only once.
  [[nodiscard]] std::vector<fs::path> opened(std::vector<fs::path> files) const;

private:
  FileDescriptor events;
  std::map<fs::path, int> watches;
};

} // namespace wrongcode
