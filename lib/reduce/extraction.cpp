#include "reduce/extraction.h"

#include "bisect/bisection.h"
#include "kernel/plain_sources.h"
#include "kernel/project/survey.h"
#include "kernel/tests/selection.h"
#include "reduce/candidate.h"
#include "search/delta.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "triage/triage.h"

namespace wrongcode {
namespace {

class Extractor {
public:
  Extractor(Session &session, const Divergence &original) : session(session), original(original) {}

  Divergence go() {
    std::vector<ProgramCall> calls;
    original.kernel = surveyed(session, original.kernel, original.reference, &calls);
    const Bisection found = bisect(session, original, {.onlyFiles = true});
    if (!found.complete)
      throw Interrupted();
    if (!found.files)
      throw Error(
          "no file of the project makes it go wrong, so there is nothing to reduce; see wrongcode bisect");
    guilty = found.files->sources;
    if (original.isCrash())
      if (auto alone = tryAlone({"", guilty, {}}, {}))
        return std::move(*alone);
    const auto &programs = original.kernel.project->programs;
    for (const ProgramCall &call : calls)
      for (const Project::LinkedProgram &program : programs)
        if (program.name == call.program && contains(program.sources, guilty[0]))
          if (auto alone = tryCall(program, call))
            return std::move(*alone);
    throw Error(
        "{} goes wrong, but none of the project's programs does when it is built and called by itself. "
        "Write a program that shows the fault, and list it with that file in a manifest's sources",
        join(found.files->names, " with "));
  }

private:
  /// First with only the files that the arguments name, for every trial copies its inputs.
  std::optional<Divergence> tryCall(const Project::LinkedProgram &program, const ProgramCall &call) {
    KernelOptions options = original.kernel.options;
    options.arguments = call.arguments;
    options.outputs.clear();
    if (const Project &project = *original.kernel.project; project.runsOnlyTest)
      append(options.environment, selectionOf(*project.test, project.run).environment);
    options.inputs.clear();
    for (const std::string &word : call.arguments)
      if (std::error_code ignored;
          fs::is_regular_file(call.folder / word, ignored) && !word.starts_with('/') && !hasText(word, ".."))
        options.inputs.push_back({call.folder / word, word});
    if (auto alone = tryAlone(program, options))
      return alone;
    options.inputs = {{call.folder, "."}};
    return isWithin(call.folder, original.kernel.project->built) ? tryAlone(program, options) : std::nullopt;
  }

  std::optional<Divergence> tryAlone(const Project::LinkedProgram &program, const KernelOptions &options) {
    Divergence alone = original;
    alone.kernel.project.reset();
    alone.kernel.sources.clear();
    alone.kernel.options = options;
    const fs::path folder = session.executor.lastingFolder();
    PlainSources plain = plainSourcesOf(original.kernel, program.sources, guilty[0]);
    append(plain.flags, program.libraries);
    for (size_t i = 0; i < program.sources.size(); ++i) {
      const Source &source = original.kernel.sources[program.sources[i]];
      const Language language = source.language;
      if (language == Language::Fortran) { // it need not be preprocessed, so no stub can include it
        alone.kernel.sources.push_back({source.path, language});
        continue;
      }
      alone.kernel.sources.push_back({folder / candidateSource(i, language, "").path, language});
      writeFile(alone.kernel.sources.back().path, plain.texts[i]);
    }
    alone.cell = plain.forCell(original.cell);
    alone.reference = plain.forReference(original.reference);
    Oracle oracle(session, alone, Patience::Full);
    if (original.isCrash()) { // the files alone need not link
      alone.expected = nullptr;
      alone.result = oracle.run(alone.kernel, alone.cell);
      return alone.isCrash() ? std::optional(alone) : std::nullopt;
    }
    const auto found = oracle.findAnyDivergence();
    if (!found || found->isCrash())
      return std::nullopt;
    const bool isSteady = found->result.difference->inEnding ||
                          Oracle(session, *found, Patience::Full).repeats(found->reference, Answer::Good, 1);
    return isSteady ? found : std::nullopt;
  }

  Session &session;
  Divergence original;
  std::vector<size_t> guilty;
};

/// Without those of the project's own flags that change neither result. The reduced program would come to need them.
Divergence withFewestOwnFlags(Session &session, const Divergence &plain, const Divergence &original) {
  std::vector<Flag> own = groupFlags(plain.reference.flags);
  std::erase_if(own, [&](const Flag &flag) {
    return contains(groupFlags(original.reference.flags), flag) ||
           contains(groupFlags(original.cell.flags), flag) || disablesAssumption(flag) ||
           flag[0].starts_with("-std=");
  });
  Divergence fewest = plain;
  const auto staysWithOnly = [&](const Subset &kept) {
    const std::vector<Flag> needed = pick(own, kept);
    Divergence variant{plain.kernel, plain.cell, plain.reference};
    for (BuildConfig *config : {&variant.cell, &variant.reference})
      config->flags = filterFlags(
          config->flags, [&](const Flag &flag) { return !contains(own, flag) || contains(needed, flag); });
    const auto found = Oracle(session, variant, Patience::Full).findAnyDivergence();
    if (!found || found->isCrash() || found->expected->id() != plain.expected->id() ||
        found->result.outcome->id() != plain.result.outcome->id())
      return Answer::Good;
    fewest = *found;
    return Answer::Bad;
  };
  if (!plain.isCrash())
    shrink(wholeList(own.size()), staysWithOnly, 1);
  return fewest;
}

} // namespace

Divergence withoutBuildSystem(Session &session, const Divergence &original) {
  if (!original.kernel.project)
    return original;
  CheckerToolchains checkers(session);
  const auto replay = replayOf(checkers, original);
  return withFewestOwnFlags(session, replay ? *replay : Extractor(session, original).go(), original);
}

} // namespace wrongcode
