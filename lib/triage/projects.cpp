// What triage has to ask only of a project.
#include "triage/inquiry.h"

#include <fmt/format.h>
#include <set>

namespace wrongcode {
namespace {

bool isCuredByNotOptimising(const Inquiry &inquiry, const std::function<bool(size_t source)> &isChosen) {
  const Subject &subject = inquiry.subject;
  Kernel mixed = subject.kernel;
  for (size_t i = 0; i < mixed.sources.size(); ++i)
    if (isChosen(i))
      mixed.sources[i].flags = subject.reference.flags;
  return subject.same(subject.outcome, tryKernel(subject.bench, mixed, inquiry.cell).outcome);
}

/// Why the file's own flags may make an optimised build differ with no fault of the compiler's; or empty.
std::string hazardOf(const Inquiry &inquiry, const Source &source) {
  const Words machine =
      filterFlags(source.ownFlags, [](const Flag &flag) { return flag[0].starts_with("-m"); });
  if (contains(machine, "-mfpmath=387"))
    return "the x87 keeps values in wider registers";
  Workbench &bench = inquiry.subject.bench;
  const Setup &cell = inquiry.cell;
  return machine.empty() ? ""
                         : bench.runners.obstacle(
                               *cell.toolchain,
                               bench.builder.facts(*cell.toolchain, source.language, cell.flags + machine),
                               cell.runner, {});
}

} // namespace

void requireHarmlessOwnFlags(Inquiry &inquiry) {
  const Kernel &kernel = inquiry.subject.kernel;
  Words hazards;
  for (const Source &source : kernel.sources)
    hazards.push_back(hazardOf(inquiry, source));
  const auto first = std::ranges::find_if(hazards, [](const std::string &one) { return !one.empty(); });
  if (first != hazards.end() &&
      isCuredByNotOptimising(inquiry, [&](size_t i) { return !hazards[i].empty(); }))
    inquiry.doubt(
        "the project's flags",
        fmt::format("it lies in files such as {}, under whose own flags {}",
                    reportedName(kernel, kernel.sources[static_cast<size_t>(first - hazards.begin())]),
                    *first));
}

bool mayLieInAnotherProgram(const Inquiry &inquiry, const Evidence &fault) {
  const Subject &subject = inquiry.subject;
  const auto &project = subject.kernel.project;
  if (!project || inquiry.betweenReferences || !project->readers.contains(fault.location->path))
    return false;
  const std::vector<size_t> &faulty = project->readers.at(fault.location->path);
  std::set<size_t> ofSoundPrograms;
  for (const Project::Program &program : project->programs)
    if (std::ranges::find_first_of(program.sources, faulty) == program.sources.end())
      ofSoundPrograms.insert(program.sources.begin(), program.sources.end());
  return !ofSoundPrograms.empty() &&
         !isCuredByNotOptimising(inquiry, [&](size_t i) { return !ofSoundPrograms.contains(i); });
}

} // namespace wrongcode
