#include "hunt/kernel_files.h"

#include "support/json.h"

#include <nlohmann/json.hpp>

namespace wrongcode {

std::vector<KernelFile> filesOfKernel(const fs::path &path, const Strings &texts) {
  if (texts.size() == 1)
    return {{path, texts[0]}};
  const std::string stem = path.stem();
  const std::string callers = stem + "-callers" + path.extension().string();
  return {{path, texts[0]},
          {path.parent_path() / callers, texts[1]},
          {path.parent_path() / (stem + ".kernel.json"),
           compactJson({{"sources", Strings{path.filename(), callers}}}) + "\n"}};
}

} // namespace wrongcode
