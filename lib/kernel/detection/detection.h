// Finds out how the project in a folder is built and tested, for `init` and `explain`.
#pragma once

#include "support/files.h"

namespace wrongcode {

struct DetectedBuild {
  std::string buildSystem;
  std::vector<Args> build{};
  Args run{}; ///< Empty if no tests were found.
  Args environment{};
  bool comparesOutput = false;
  bool isUsers = false; ///< The user has configured a build with this system.
  /// As the project or the user's own build has chosen them, for each language, with any flags.
  std::vector<Args> compilers{};
  Strings advice{}; ///< What had to be guessed.
};

enum class DetectedFor : uint8_t {
  Manifest, ///< It is kept and shared, so it takes nothing from this checkout's build folders.
  OneRun,   ///< It is configured as the user's own build is, or else for release and with its tests.
};

/// Nothing if the folder has no build system that is known.
std::optional<DetectedBuild> detectBuild(const fs::path &folder, DetectedFor purpose);

/// "CMakeLists.txt, meson.build, ... or compile_commands.json"
std::string_view namesOfBuildFiles();

/// `directory` is the project's, as seen from the manifest.
std::string manifestText(const DetectedBuild &detected, const fs::path &directory);

/// From the first word that is no launcher such as ccache.
Args withoutLaunchers(const Args &command);

/// A shell in which a failure in a pipe counts.
Args inShell(const std::string &line);

/// Commands as a user types them. What needs a shell gets one.
std::vector<Args> commandsTyped(const std::string &line);

} // namespace wrongcode
