// The manifest that `init` writes.
#pragma once

#include "support/files.h"

namespace wrongcode {

struct FirstManifest {
  std::string buildSystem;
  std::string text;
  Strings advice; ///< What had to be guessed.
};

/// A manifest for the project in this folder, to lie in it. Throws if it has no build system that is known.
FirstManifest firstManifestFor(const fs::path &folder);

} // namespace wrongcode
