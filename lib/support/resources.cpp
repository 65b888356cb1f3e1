#include "support/resources.h"

namespace wrongcode {

const fs::path &installPrefix() {
  static const fs::path prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  return prefix;
}

fs::path ownProgram() { return installPrefix() / "bin/wrongcode"; }

fs::path resourceFolder() { return installPrefix() / "share/wrongcode"; }

// Not PREFIX/include: under /usr, that would put the host's C library ahead of a cross compiler's.
fs::path includeFolder() { return resourceFolder() / "runtime/include"; }

} // namespace wrongcode
