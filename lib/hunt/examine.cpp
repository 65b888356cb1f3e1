// Takes one hit to its verdict and its pass.
#include "bisect/bisection.h"
#include "hunt/generator/generate.h"
#include "hunt/generator/programs.h"
#include "hunt/stages.h"
#include "support/interrupt.h"
#include "triage/triage.h"

namespace wrongcode {
namespace {

/// The forms of a hit's program that may show its fault, the smallest first.
Strings formsOf(const HuntSettings &settings, HuntSession &session, const HuntHit &hit, const Cell &cell,
                const Kernel &stored) {
  const std::string text = readSource(stored.path);
  const auto isKnown = [](const std::string &id) {
    return contains(generator::shapeNames(), generator::shapeOfProgram(id));
  };
  if (!settings.generator.empty() || !isKnown(hit.program))
    return {text};
  const std::array function = {generator::generate(settings.seed, hit.program)};
  if (generator::wholeProgram(function) != text) // another release has generated it
    return {text};
  Kernel listing = stored;
  listing.options.arguments = {hit.program, std::to_string(hit.round)};
  const auto data = tryKernel(session, listing, session.referenceOf(cell)).outcome;
  Strings forms;
  if (data) {
    using enum generator::Filling;
    const std::string values = data->out.read();
    for (const generator::Filling filling : {SmallFormula, WideFormula, Listed})
      if (const auto cutOut = generator::cutOutProgram(function[0], values, filling))
        addOnce(forms, *cutOut);
  }
  forms.push_back(text);
  if (hit.batch.size() > 1 && std::ranges::all_of(hit.batch, isKnown))
    forms.push_back(generator::wholeProgram(generator::generateAll(settings.seed, hit.batch), hit.program));
  return forms;
}

} // namespace

void examineHit(const HuntSettings &settings, HuntSession &session, HuntState &state, const HuntHit &hit) {
  const Cell &cell = *session.findCell(hit.cell);
  const Kernel stored = state.kernelOf(hit);
  const fs::path folder = session.executor.lastingFolder();
  for (const std::string &form : formsOf(settings, session, hit, cell, stored)) {
    // Triage knows a program's own code by its path.
    const fs::path path = folder / digestOf(form) / ("kernel" + extensionOf(stored.language()));
    makeFolders(path.parent_path());
    writeFile(path, form);
    const auto divergence = session.retry(loadKernel(path, {}), cell);
    if (!divergence)
      continue;
    const Attempted attempted{divergence->kernel,
                              &cell,
                              divergence->result,
                              {.status = divergence->expected ? Status::Match : Status::CompilerCrash,
                               .outcome = divergence->expected}};
    if (exhaustsCompiler(attempted.result.crashKind))
      return state.settleHit(session, hit, attempted, triageCrash(attempted.result), {});
    const Bisection found = bisect(session, *divergence, {.onlyToIdentify = true});
    if (!found.complete)
      throw Interrupted();
    TriageResult triage = *found.triage;
    triage.knownAs = found.knownAs;
    state.settleHit(session, hit, attempted, triage, traitsOf(found));
    return;
  }
  state.settleUnrepeated(hit);
}

} // namespace wrongcode
