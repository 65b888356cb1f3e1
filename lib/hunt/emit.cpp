// Writes generated functions as whole programs, for --emit.
#include "hunt/feedback.h"
#include "hunt/generator/generate.h"
#include "hunt/generator/programs.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "support/output_guard.h"

namespace wrongcode {

size_t emitPrograms(const HuntSettings &settings, uint64_t count) {
  constexpr uint64_t functionsInFile = 100;
  makeFolders(settings.folder);
  if (!fs::is_empty(settings.folder))
    throw Error("--emit needs an empty folder, and {} is not", settings.folder.string());
  HuntRecord hunt{.shard = settings.shard};
  size_t files = 0;
  while (count > 0) {
    if (interrupted())
      throw Interrupted();
    const auto functions = generator::generateAll(
        settings.seed, nextPrograms(hunt, settings.shapes, std::min(count, functionsInFile)));
    replaceFile(settings.folder / fmt::format("programs-{}.{}", ++files, functions[0].isCxx ? "cpp" : "c"),
                generator::wholeProgram(functions));
    count -= functions.size();
  }
  return files;
}

} // namespace wrongcode
