// Some of a project's sources, to be built without its build system.
#pragma once

#include "kernel/trial.h"

namespace wrongcode {

struct PlainSources {
  /// Each is a stub that sets the macros of one source and includes it.
  Strings texts;
  Args flags;        ///< The other flags that the build gives them, which now hold for all.
  Args optimisation; ///< How the build optimises the one that matters.

  /// With these flags in it. A reference takes none that optimise, unless it is as-built.
  [[nodiscard]] BuildConfig forCell(BuildConfig config) const;
  [[nodiscard]] BuildConfig forReference(BuildConfig config) const;
};

PlainSources plainSourcesOf(const Kernel &kernel, const std::vector<size_t> &sources, size_t guilty);

/// The directive that does what the flag does; empty if there is none.
std::string directiveFor(const Flag &flag);

} // namespace wrongcode
