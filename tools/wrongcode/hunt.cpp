#include "hunt/hunt.h"

#include "conclusion.h"
#include "hunt/generator/generate.h"
#include "matrix/config.h"
#include "outputs.h"
#include "report/json/output.h"
#include "report/terminal/progress_bar.h"
#include "support/error.h"

namespace wrongcode {
namespace {

MatrixSpec specForHunt(MatrixOptions matrix) {
  if (matrix.config.empty() && matrix.flags.empty() && matrix.marches.empty())
    matrix.config = shippedConfig("hunt");
  return makeMatrixSpec(matrix);
}

void chooseGenerator(HuntSettings &settings, const HuntOptions &options) {
  for (const std::string &typed : options.shapes)
    for (const std::string_view name : split(typed, ','))
      addOnce(settings.shapes, knownKey(trim(name), generator::shapeNames(), "shape"));
  if (!options.generator) {
    if (!options.language.empty())
      throw Error("--generator-language goes with --generator");
    return;
  }
  if (!options.shapes.empty() || options.emit)
    throw Error("--shape and --emit are for wrongcode's own generator, and do not go with --generator");
  if (!hasText(*options.generator, "{seed}"))
    throw Error(
        R"(--generator needs {{seed}} in its command, as in "csmith --seed {{seed}}", so that a hunt can be repeated)");
  settings.generator = parseRunner(*options.generator, ".", "generator");
  if (!options.language.empty() && knownKey(options.language, {"c", "c++"}, "language") == "c++")
    settings.generatorLanguage = Language::Cxx;
}

} // namespace

int huntCommand(const Options &options) {
  if (options.output.empty())
    throw Error("hunt needs -o DIR, where its kernels and drafts go");
  HuntSettings settings{
      .folder = options.output, .seed = options.hunt.seed, .shard = options.shard.value_or(Shard())};
  chooseGenerator(settings, options.hunt);
  if (options.hunt.emit) {
    if (!options.matrix.compilers.empty()) { // they choose the language
      settings.spec = specForHunt(options.matrix);
      settings.executor = prepare(options.common);
    }
    const size_t files = emitPrograms(settings, *options.hunt.emit);
    Console(stdout).line(fmt::format("DONE: {} in {} in {}; nothing was run",
                                     counted(*options.hunt.emit, "function"), counted(files, "file"),
                                     options.output),
                         Style::Green);
    return Success;
  }
  if (!options.time)
    throw Error("hunt needs --time S, the seconds that it may take");
  settings.time = *options.time;
  settings.spec = specForHunt(options.matrix);
  settings.failOn = failingVerdicts(options.failOn);
  const std::optional<Baseline> baseline = baselineFor(options);
  settings.baseline = baseline.value_or(Baseline());
  makeFolders(settings.folder);
  claimOutput("-o", settings.folder / HuntReportName, Existing::State);
  settings.executor = prepare(options.common);
  removeOlderReports();

  // No build of a hunt is needed twice, and they would push the user's own out of the cache.
  const TemporaryFolder cache;
  if (options.common.cacheFolder.empty() || options.common.noCache) {
    settings.executor.cacheFolder = cache.path();
    settings.executor.cacheSize = std::min(settings.executor.cacheSize, 128 * MiB);
  }
  Report report = [&] {
    StatusLine status(!options.common.quiet);
    settings.progress = std::bind_front(&StatusLine::show, &status);
    return hunt(settings);
  }();
  conclude(report, baseline, options);
  replaceFile(settings.folder / HuntReportName, reportJson(report));
  return exitStatusOf(report);
}

} // namespace wrongcode
