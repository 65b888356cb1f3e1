// Writes generated functions as whole programs, for --emit.
#include "hunt/feedback.h"
#include "hunt/generator/generate.h"
#include "hunt/generator/programs.h"
#include "hunt/languages.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "support/output_guard.h"

namespace wrongcode {
namespace {

Strings shapesToEmit(const HuntSettings &settings) {
  if (!settings.shapes.empty())
    return settings.shapes;
  if (!settings.spec.named.contains("cc"))
    return shapesOf(settings, false);
  Session session(settings.executor);
  const auto [ofC, ofFortran] = compilersByLanguage(session, settings);
  return (ofC.empty() ? Strings() : shapesOf(settings, false)) +
         (ofFortran.empty() ? Strings() : shapesOf(settings, true));
}

} // namespace

size_t emitPrograms(const HuntSettings &settings, uint64_t count) {
  constexpr uint64_t functionsInFile = 100;
  const Strings shapes = shapesToEmit(settings);
  makeFolders(settings.folder);
  if (!fs::is_empty(settings.folder))
    throw Error("--emit needs an empty folder, and {} is not", settings.folder.string());
  HuntRecord hunt{.shard = settings.shard};
  size_t files = 0;
  while (count > 0) {
    if (interrupted())
      throw Interrupted();
    const auto functions =
        generator::generateAll(settings.seed, nextPrograms(hunt, shapes, std::min(count, functionsInFile)));
    replaceFile(settings.folder / fmt::format("programs-{}{}", ++files, extensionOf(functions[0].language)),
                generator::wholeProgram(functions)[0]);
    count -= functions.size();
  }
  return files;
}

} // namespace wrongcode
