#include "kernel/reload.h"

#include "support/error.h"
#include "support/resources.h"

#include <array>

namespace wrongcode {

Kernel reloadKernel(const KernelRecord &stored, const fs::path &report) {
  // A report often comes from CI, where the checkout lay elsewhere.
  const fs::path beside = absoluteFrom(".", report).parent_path();
  const std::array<std::pair<fs::path, fs::path>, 4> places = {{{".", stored.name},
                                                                {beside, beside / stored.name},
                                                                {stored.folder, stored.path},
                                                                {".", resourceFolder() / stored.name}}};
  std::optional<fs::path> changed;
  for (const auto &[folder, path] : places) {
    if (std::error_code ignored; !fs::exists(path, ignored))
      continue;
    if (loadKernel(path, {}).sourceHash != stored.sourceHash) {
      changed = changed.value_or(path);
      continue;
    }
    std::vector<Setting> settings = stored.commandLine;
    for (Setting &setting : settings)
      setting.base = path == stored.path && fs::exists(stored.folder) ? stored.folder : folder;
    return loadKernel(path, settings);
  }
  if (changed)
    throw Error("the source of {} has changed since {} was made; run again, or give the kernel itself",
                displayPath(*changed), displayPath(report));
  throw Error("the report's kernel {} is not here, nor at {}", stored.name, stored.path.string());
}

} // namespace wrongcode
