// Fetches compilers from conda-forge, through the user's micromamba, mamba or conda.
#pragma once

#include "support/once_map.h"
#include "toolchain/conda/installed.h"

#include <functional>

namespace wrongcode {

class ToolchainInstaller {
public:
  using ByteProgress = std::function<void(uint64_t done, uint64_t total)>;

  /// Waits for any other installation. Throws if there is no conda.
  ToolchainInstaller();
  ToolchainInstaller(const ToolchainInstaller &) = delete;
  ToolchainInstaller &operator=(const ToolchainInstaller &) = delete;
  ~ToolchainInstaller();

  /// Oldest first.
  const Strings &releases(Family family);

  /// The newest release that the name describes. Throws if there is none.
  ReleaseName resolve(const std::string &name);

  InstalledToolchain install(const ReleaseName &release, const ByteProgress &progress);

private:
  [[nodiscard]] std::string ask(const Args &arguments) const;
  const Strings &versionsOf(const std::string &package);

  fs::path conda;
  fs::path downloads;
  FileDescriptor lock;
  OnceMap<Strings> versions;
};

void removeToolchain(const fs::path &folder);

} // namespace wrongcode
