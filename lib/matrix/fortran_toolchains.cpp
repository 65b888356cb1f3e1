#include "matrix/fortran_toolchains.h"

namespace wrongcode {
namespace {

bool isNamedByVersion(Catalog &catalog, const Toolchain &toolchain, const MatrixSpec &spec) {
  return std::ranges::any_of(spec.compilers, [&](const std::string &name) {
    return !contains(Strings{"all", "newest-gcc", "newest-clang"}, lowerCase(name)) &&
           contains(catalog.select(name, toolchain.target), &toolchain);
  });
}

} // namespace

std::vector<std::pair<const Toolchain *, const Toolchain *>>
fortranToolchainsFor(Catalog &catalog, const std::vector<const Toolchain *> &toolchains,
                     const MatrixSpec &spec) {
  std::vector<std::pair<const Toolchain *, const Toolchain *>> chosen;
  Strings covered;
  for (const Toolchain *toolchain : toolchains) {
    const Toolchain *builder = nullptr;
    if (toolchain->target == DeviceTarget || toolchain->buildsFortran() ||
        isNamedByVersion(catalog, *toolchain, spec))
      builder = toolchain;
    else
      for (const Toolchain *other : catalog.select("all", toolchain->target)) // the oldest comes first
        builder = other->family == toolchain->family && other->buildsFortran() ? other : builder;
    if (builder != nullptr) {
      chosen.emplace_back(toolchain, catalog.forFortran(*builder));
      covered.push_back(toolchain->target);
    }
  }
  for (const Toolchain *toolchain : toolchains)
    if (!contains(covered, toolchain->target))
      chosen.emplace_back(toolchain, catalog.forFortran(*toolchain));
  return chosen;
}

} // namespace wrongcode
