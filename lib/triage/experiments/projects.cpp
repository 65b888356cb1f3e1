// What triage has to ask only of a project.
#include "localize/files.h"
#include "triage/triage_context.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

bool mayBeFixedByNotOptimising(const TriageContext &context,
                               const std::function<bool(size_t source)> &isChosen) {
  Kernel mixed = context.oracle.divergence.kernel;
  for (size_t i = 0; i < mixed.sources.size(); ++i)
    if (isChosen(i))
      compileAs(mixed.sources[i], unoptimisedConfigOf(context.oracle.divergence));
  return context.oracle.test(mixed, context.cell) != Answer::Bad;
}

/// Why the file's own flags may make an optimised build differ with no fault of the compiler's; or empty.
std::string hazardOf(const TriageContext &context, const Source &source) {
  const Strings machine =
      filterFlags(source.ownFlags, [](const Flag &flag) { return flag[0].starts_with("-m"); });
  if (contains(machine, "-mfpmath=387"))
    return "the x87 keeps values in wider registers";
  Session &session = context.program.session;
  const BuildConfig &cell = context.cell;
  return machine.empty() ? ""
                         : session.runners.obstacle(
                               *cell.toolchain,
                               session.builder.facts(*cell.toolchain, source.language, cell.flags + machine),
                               cell.runner, {});
}

} // namespace

void requireHarmlessOwnFlags(TriageContext &context) {
  const Kernel &kernel = context.program.kernel;
  Strings hazards;
  for (const Source &source : kernel.sources)
    hazards.push_back(hazardOf(context, source));
  const auto first = std::ranges::find_if(hazards, [](const std::string &one) { return !one.empty(); });
  if (first != hazards.end() &&
      mayBeFixedByNotOptimising(context, [&](size_t i) { return !hazards[i].empty(); }))
    context.ask(
        CheckId::ProjectFlags,
        fmt::format("it lies in files such as {}, under whose own flags {}",
                    reportedName(kernel, kernel.sources[static_cast<size_t>(first - hazards.begin())]),
                    *first));
}

} // namespace wrongcode
