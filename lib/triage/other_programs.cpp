#include "triage/inquiry.h"

#include <set>

namespace wrongcode {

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
  if (ofSoundPrograms.empty())
    return false;
  Kernel mixed = subject.kernel;
  for (size_t i = 0; i < mixed.sources.size(); ++i)
    if (!ofSoundPrograms.contains(i))
      mixed.sources[i].flags = subject.reference.flags;
  return !subject.same(subject.outcome, tryKernel(subject.bench, mixed, inquiry.cell).outcome);
}

} // namespace wrongcode
