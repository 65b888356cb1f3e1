#include "toolchain/compiler_family.h"

namespace wrongcode {

const std::vector<const CompilerFamily *> &compilerFamilies() {
  static const std::vector families = {&gccFamily(), &clangFamily()};
  return families;
}

const CompilerFamily &compilerFamily(Family family) {
  for (const CompilerFamily *one : compilerFamilies())
    if (one->family == family)
      return *one;
  throw Error("{} does not build for a CPU", toString(family));
}

} // namespace wrongcode
