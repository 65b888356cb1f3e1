#include "model/report.h"
#include "outputs.h"
#include "reduce/scripts.h"
#include "report/reduction_output.h"
#include "report/terminal/progress_bar.h"
#include "starting_point.h"
#include "support/error.h"

#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

void claimReducedFiles(const Options &options, const Kernel &kernel) {
  const Language language = kernel.sources[0].language;
  if (languageOf(options.output) != language || lowerCase(options.output).ends_with(".bc"))
    throw Error("-o {} has to end in {}, for a compiler goes by that", options.output, extensionOf(language));
  if (language == Language::Ir && (options.selfChecking || !options.emitTest.empty()))
    throw Error(
        "--self-checking and --emit-test are for C, C++ and Fortran; IR already goes through llvm-reduce");
  for (size_t i = 1; i < kernel.sources.size(); ++i) {
    const fs::path file = reducedFile(options.output, i, kernel.sources[i].language);
    if (fs::exists(file))
      throw Error("{} is in the way: a kernel of several sources needs that name beside -o {}", file.string(),
                  options.output);
    claimOutput("-o", file);
  }
}

void emitTest(const Options &options, Reduction &reduction) {
  const Divergence &small = reduction.divergence;
  const ExecutorSettings &limits = options.common.executor;
  replaceScript(options.emitTest,
                interestingnessTest(reduction, fs::absolute(options.emitTest).lexically_normal(),
                                    small.isCrash() ? limits.build.time
                                                    : timeLimitOf(Patience::Search, small, limits.run.time)));
  const KernelOptions &kernel = small.kernel.options;
  if (!reduction.selfChecking && !small.isCrash() && (kernel.tolerance.any() || !kernel.ignored.empty()))
    reduction.notes.push_back(options.emitTest +
                              " compares exactly, without the tolerance and what is ignored.");
}

} // namespace

int reduceCommand(const Options &options) {
  const auto start = std::chrono::steady_clock::now();
  if (options.output.empty())
    throw Error("reduce needs -o FILE, where the result goes");
  claimOutput("-o", options.output);
  if (!options.emitTest.empty())
    claimOutput("--emit-test", options.emitTest);
  Session session(prepare(options.common));
  const Divergence original =
      findStartingPoint(session, options, std::bind_front(claimReducedFiles, options)).divergence;
  // Cutting a call out of a project may take longer than all the time that was given.
  const auto found = Clock::now();
  const Deadline deadline =
      std::max(deadlineAfter(start, options.time),
               deadlineAfter(found, options.time ? std::optional(*options.time / 2) : std::nullopt));
  Reduction reduction = [&] {
    StatusLine status(!options.common.quiet);
    return reduce(session, original,
                  {.output = options.output,
                   .deadline = deadline,
                   .selfChecking = options.selfChecking,
                   .progress = std::bind_front(&StatusLine::show, &status)});
  }();
  reduction.took += found - start;
  if (!options.emitTest.empty() && reduction.complete)
    emitTest(options, reduction);

  Console console = consoleFor(options.common);
  printReduction(console, original, reduction, options.common.quiet);
  if (!options.common.json.empty())
    writeJson(options.common, compactJson(reductionJson(original, reduction)) + "\n");
  return reduction.complete ? Success : InterruptedStatus;
}

} // namespace wrongcode
