#include "localize/shortcuts.h"

#include "localize/files.h"
#include "support/log.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// Such as the tables that a miscompiled generator writes.
std::set<std::string> filesThatVary(const Divergence &divergence) {
  const auto &ofReference = divergence.kernel.project->generated;
  std::set<std::string> names;
  for (const auto &[name, digest] : divergence.result.coverage.generated)
    if (const auto other = ofReference.find(name); other != ofReference.end() && other->second != digest)
      names.insert(name);
  return names;
}

/// What is left of them after a trial of each side. Nothing if a side has another result with them.
std::optional<Shortcuts> tested(Session &session, const Divergence &divergence, Shortcuts shortcuts) {
  Oracle oracle(session, divergence, Patience::Search);
  Kernel kernel = divergence.kernel;
  for (const bool isCell : {false, true}) {
    kernel.project->shortcuts = shortcuts;
    const CellResult result = oracle.run(kernel, isCell ? divergence.cell : divergence.reference);
    const Outcome &expected = isCell ? *divergence.result.outcome : *divergence.expected;
    if (!result.outcome || compareOutcomes(expected, *result.outcome, kernel.options))
      return std::nullopt;
    shortcuts.stubbed = result.coverage.stubbed;
    shortcuts.rebuilds = result.coverage.usedRecording;
  }
  shortcuts.areTested = true;
  return shortcuts;
}

/// A test can fail in the same way for another reason. So the files that are guilty beside the stubs have to be guilty
/// in the whole program too, whose objects are all in the cache.
bool blamesRealFiles(Session &session, Divergence divergence, const Shortcuts &shortcuts) {
  if (shortcuts.stubbed.empty())
    return true;
  divergence.kernel.project->shortcuts = shortcuts;
  Oracle oracle(session, divergence, Patience::Search);
  oracle.likeness = Likeness::AnySignal;
  Strings notes;
  const auto files = findFiles(oracle, notes);
  if (!files)
    return false;
  Kernel whole = optimisingOnly(divergence, files->sources);
  whole.project->shortcuts->stubbed.clear();
  return oracle.test(whole, divergence.cell) == Answer::Bad;
}

} // namespace

Divergence withShortcuts(Session &session, const Divergence &divergence) {
  const auto &project = divergence.kernel.project;
  if (!project || project->shortcuts || divergence.kernel.sources.empty() || !divergence.expected ||
      !divergence.result.outcome || divergence.isIntermittent() || usesLto(divergence))
    return divergence;
  Shortcuts shortcuts{.varying = filesThatVary(divergence),
                      .matrixFlags = divergence.cell.flags + divergence.reference.flags};
  for (const auto &[unit, plan] : *project->stubPlans)
    shortcuts.stubbed.insert(unit);
  auto found = tested(session, divergence, shortcuts);
  if (found && !blamesRealFiles(session, divergence, *found))
    found.reset();
  if (!found && !std::exchange(shortcuts.stubbed, {}).empty())
    found = tested(session, divergence, shortcuts);
  if (!found || (found->stubbed.empty() && !found->rebuilds))
    return divergence;
  logDetail(fmt::format("shortcuts: {}, stubs for {} of {}", found->rebuilds ? "rebuilds" : "whole builds",
                        found->stubbed.size(), counted(project->stubPlans->size(), "source")));
  Divergence quick = divergence;
  quick.kernel.project->shortcuts = std::move(found);
  return quick;
}

} // namespace wrongcode
