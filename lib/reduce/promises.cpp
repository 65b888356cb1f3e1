#include "reduce/promises.h"

#include "bisect/families.h"
#include "support/parallel.h"
#include "support/shell.h"
#include "toolchain/openmp.h"
#include "toolchain/sanitizers.h"
#include "toolchain/target.h"
#include "triage/checks.h"
#include "triage/triage.h"

#include <csignal>

namespace wrongcode {
namespace {

/// Marks the controls that take the fatal warnings, which change as the reduction goes on.
constexpr const char *WithWarnings = "-Wno-everything";

bool hasWitness(const Judgement &judgement) {
  return judgement.verdict != "undetermined" && judgement.verdict != "miscompile";
}

bool isSameVerdict(const Judgement &now, const Judgement &before) {
  if (now.referenceIsWrong) // a search starts with the wrong side as its cell
    return false;
  if (before.verdict == "undetermined" && now.verdict == "miscompile")
    return true; // what kept the checks from running has gone

  return now.verdict == before.verdict && now.kind == before.kind &&
         (!hasWitness(before) || now.evidence.at(0).check == before.evidence.at(0).check);
}

} // namespace

Promises::Promises(Panel &panel, const Divergence &original, const Bisection &found)
    : panel(panel), bench(panel.bench), original(original), found(found) {
  list.push_back({"it goes wrong in the same way", [](const Divergence &) { return true; }});
  addControls();
  addFindings();
}

void Promises::addControl(std::string claim, Setup setup, Rigour rigour, bool runs) {
  const Control control{claim, forDrafts(std::move(setup)), runs && !original.isCrash()};
  list.push_back({std::move(claim), [this, control](const Divergence &one) { return passes(control, one); },
                  rigour, control});
}

void Promises::addControls() {
  const Subject subject(panel, original.kernel, original.reference,
                        original.expected ? original.expected : std::make_shared<Outcome>());
  const auto checking = [&](const Toolchain &toolchain, const Words &flags) {
    const Setup setup = subject.forChecking(toolchain, Words{"-g0"} + flags);
    return hasOpenMpRuntime(toolchain) ? setup : withSerialOpenMp(setup);
  };
  if (found.cures && !found.cures->empty())
    addControl(found.cures->front() + " cures it", withFlags(original.cell, splitWords(found.cures->front())),
               Rigour::OnChange);
  const bool isIr = original.kernel.language() == Language::Ir;
  if (const Toolchain *clang = isIr ? nullptr : panel.first(Family::Clang, subject.target())) {
    if (!original.isCrash())
      addControl("Clang's UBSan is clean", checking(*clang, quickCheckFlags()));
    addControl("Clang finds it well formed", checking(*clang, {WithWarnings}),
               original.isCrash() ? Rigour::Quick : Rigour::Usual, false);
  }
  if (const Toolchain *other =
          isIr ? nullptr : panel.first(otherFamily(original.cell.toolchain->family), subject.target()))
    for (const Setup *side : {&original.reference, &original.cell}) {
      Setup setup = subject.under(*other, *side);
      setup = hasOpenMpRuntime(*other) ? setup : withSerialOpenMp(setup);
      addControl(nameWithFlags(setup) + (original.isCrash() ? " builds it" : " is right"), setup);
    }
  if (original.isCrash())
    return;
  const Words fatalReports = {"-fno-sanitize-recover=all"};
  if (const Toolchain *clang = panel.first(Family::Clang, hostTarget())) {
    // What is left on the stack would hide a leak in some builds and not in others.
    addControl("ASan is clean",
               withEnvironment(checking(*clang, addressSanitizerFlags(*clang) + fatalReports),
                               "LSAN_OPTIONS=use_stacks=0:use_registers=0:symbolize=0"));
    addControl("MSan is clean",
               withEnvironment(checking(*clang, {"-fsanitize=memory"}), "MSAN_OPTIONS=symbolize=0"));
  }
  if (const Toolchain *gcc = isIr ? nullptr : panel.first(Family::Gcc, subject.target()))
    addControl("GCC's UBSan is clean", checking(*gcc, Words{"-fsanitize=undefined"} + fatalReports));
}

void Promises::addFindings() {
  if (original.isCrash())
    return;
  list.push_back({"wrongcode-clang's checks are clean",
                  [this](const Divergence &variant) {
                    const Divergence saved = onDisk(variant);
                    const Monitored monitored =
                        runMonitor({panel, saved.kernel, saved.reference, saved.expected});
                    return std::ranges::all_of(monitored.evidence, [](const Evidence &one) {
                      return one.result == Evidence::Clean || one.result == Evidence::Observed;
                    });
                  },
                  // llvm-reduce knows nothing of what is defined, and its very first steps break this.
                  original.kernel.language() == Language::Ir ? Rigour::Quick : Rigour::Usual});
  if (found.pass && (!found.cures || found.cures->empty() || original.kernel.language() == Language::Ir))
    list.push_back({"the pass " + found.pass->name + " is at fault",
                    [this](const Divergence &variant) {
                      const Divergence saved = onDisk(variant);
                      Prober prober(bench, saved, {});
                      Words notes;
                      const auto pass = passKnowledge(prober).find(prober, notes);
                      return pass && pass->name == found.pass->name;
                    },
                    Rigour::Thorough});
  list.push_back({"the verdict is the same",
                  [this](const Divergence &variant) {
                    return &variant == &original ||
                           isSameVerdict(judgeDivergence(panel, onDisk(variant)), found.judgement.value());
                  },
                  // The controls are most of what triage asks of a miscompile. Of a witness they say nothing.
                  hasWitness(found.judgement.value()) ? Rigour::Usual : Rigour::Thorough});
}

Setup Promises::impatient(Setup setup) const {
  constexpr double slowdown = 10;
  const bool isInstrumented = hasFlagStarting(setup.flags, "-fsanitize");
  if (original.expected && !original.expected->ending.hitLimit())
    setup.timeout = std::max(Seconds(0.3), original.expected->took * slowdown) * (isInstrumented ? 5 : 1);
  return setup;
}

std::optional<Divergence> Promises::faultOf(const Draft &draft) {
  // A rare fault takes many runs to see, and might hide the second time.
  return original.runsPerTrial == 1
             ? lookForFault(draft)
             : rareFaults.get(digestOf(draft.text(0)) + draft.key(), [&] { return lookForFault(draft); });
}

std::optional<Divergence> Promises::lookForFault(const Draft &draft) {
  Divergence variant = variantOf(original, draft);
  const CellResult &before = original.result;
  CellResult &now = variant.result;
  if (original.isCrash()) {
    now = tryCell(bench, variant.kernel, impatient(variant.cell));
    const bool same = now.crashKind == before.crashKind && now.crashSignature == before.crashSignature;
    return same ? std::optional(std::move(variant)) : std::nullopt;
  }
  variant.expected = tryKernel(bench, variant.kernel, impatient(variant.reference)).outcome;
  if (!variant.expected ||
      variant.expected->ending != (draft.selfChecking ? Ending() : original.expected->ending))
    return std::nullopt;
  // Where both sides end alike, only what they print or write can differ.
  if (!draft.selfChecking && before.outcome->ending == original.expected->ending &&
      variant.expected->files.empty() && variant.expected->out.read().empty() &&
      !original.expected->out.read().empty())
    return std::nullopt;
  now.outcome = outcomeOf(variant, impatient(variant.cell));
  now.repetition = before.repetition;
  const Ending &wanted = before.outcome->ending;
  const bool aborts = draft.selfChecking && wanted.kind == Ending::Kind::Exited;
  if (!now.outcome || now.outcome->ending != (aborts ? Ending{Ending::Kind::Signaled, SIGABRT} : wanted))
    return std::nullopt;
  const auto difference = compareOutcomes(*variant.expected, *now.outcome, variant.kernel.options);
  if (!difference || (original.runsPerTrial > 1 && !agrees(variant, impatient(variant.reference))))
    return std::nullopt;
  now.status = Status::Diverged;
  now.difference = std::make_shared<Difference>(*difference);
  return variant;
}

std::shared_ptr<const Outcome> Promises::outcomeOf(const Divergence &variant, const Setup &setup) {
  // The checks are about the program, and only the plain builds about how often it fails.
  if (original.runsPerTrial == 1 || hasFlagStarting(setup.flags, "-fsanitize"))
    return tryKernel(bench, variant.kernel, setup).outcome;
  return tryUntilWrong(bench, variant.kernel, setup, variant.expected, original.runsPerTrial).outcome;
}

bool Promises::agrees(const Divergence &variant, const Setup &setup) {
  const auto outcome = outcomeOf(variant, setup);
  return outcome && !compareOutcomes(*variant.expected, *outcome, variant.kernel.options);
}

Setup Promises::setupFor(const Control &control, const Divergence &variant) const {
  Setup setup = withFlags(control.setup, filterFlags(variant.cell.flags, isPreprocessorFlag));
  if (std::erase(setup.flags, WithWarnings) > 0 && &variant != &original)
    append(setup.flags, fatal);
  return impatient(setup);
}

bool Promises::passes(const Control &control, const Divergence &variant) {
  const Setup setup = setupFor(control, variant);
  if (!control.runs)
    return bench.executor.trial({planKernel(bench.builder, variant.kernel, setup).steps}).built();
  return agrees(variant, setup);
}

/// The original may be large and slow to build, so it is only asked once a draft has failed.
bool Promises::isKept(const Promise &promise, const Divergence &variant) {
  const auto heldBefore = [&] {
    return heldForOriginal.get(promise.claim, [&] { return promise.check(original); });
  };
  if (const bool *held = heldForOriginal.find(promise.claim); held != nullptr && !*held)
    return true;
  return promise.check(variant) || !heldBefore();
}

void Promises::buildAhead(const Draft &draft) {
  const Divergence variant = variantOf(original, draft);
  if (!original.isCrash() && bench.executor.settings().jobs > 1)
    bench.executor.forEach(2, [&](size_t i) {
      tryKernel(bench, variant.kernel, impatient(i == 0 ? variant.reference : variant.cell));
    });
}

bool Promises::holdQuickly(const Draft &draft, const Draft &current) {
  const auto variant = faultOf(draft);
  if (!variant)
    return false;
  bool isAlike = false;
  // An exit status or a crash is too little to show that nothing has changed.
  if (!original.isCrash() && !variant->expected->out.read().empty()) {
    const std::string &now =
        behaviours.get(draft.key(), [&] { return variant->expected->id() + variant->result.outcome->id(); });
    const std::string *before = behaviours.find(current.key());
    isAlike = now == (before != nullptr ? *before : original.expected->id() + original.result.outcome->id());
  }
  return std::ranges::all_of(list, [&](const Promise &promise) {
    return promise.rigour > (isAlike ? Rigour::Quick : Rigour::OnChange) || isKept(promise, *variant);
  });
}

void Promises::askMoreOften(size_t promise) {
  Rigour &rigour = list[promise].rigour;
  rigour = rigour == Rigour::Thorough ? Rigour::Usual : Rigour::Quick;
}

bool Promises::holds(size_t promise, const Draft &draft) {
  const auto variant = faultOf(draft);
  return variant && isKept(list[promise], *variant);
}

std::optional<size_t> Promises::firstBroken(const Draft &draft, Rigour rigour) {
  const auto variant = faultOf(draft);
  if (!variant)
    return 0;
  std::atomic<size_t> first = list.size();
  parallelFor(list.size(), bench.executor.settings().jobs, [&](size_t i) {
    if (i < first && list[i].rigour <= rigour && !isKept(list[i], *variant))
      for (size_t seen = first; i < seen && !first.compare_exchange_weak(seen, i);) {
      }
  });
  return first < list.size() ? std::optional<size_t>(first) : std::nullopt;
}

void Promises::tolerateWarningsOf(const Draft &draft) {
  const Toolchain *clang = panel.first(Family::Clang, original.cell.toolchain->target);
  if (clang == nullptr)
    return;
  const Divergence variant = variantOf(original, draft);
  const Subject subject(panel, variant.kernel, variant.reference, nullptr);
  Words how = {"-fsyntax-only", "-fno-caret-diagnostics"};
  for (const std::string &name : warningsOfIllFormedCode())
    how.push_back("-W" + name);
  const BuildRequest request{clang, draft.sources,
                             withSerialOpenMp(subject.under(*clang, variant.reference)).flags};
  std::string said;
  for (size_t i = 0; i < draft.sources.size(); ++i)
    said += bench.executor.trial({{Builder::printStep(request, i, how)}}).steps[0].err.read();
  fatal.clear();
  for (const std::string &name : warningsOfIllFormedCode())
    fatal.push_back("-Werror=" + name);
  // These are groups, and a message names the member.
  for (size_t at = 0; (at = said.find("[-W", at)) != std::string::npos; ++at)
    addOnce(fatal, "-Wno-error=" + said.substr(at + 3, said.find_first_of(",]", at) - at - 3));
}

std::vector<Control> Promises::controlsPassed(const Draft &draft) {
  std::vector<Control> passed;
  if (const auto variant = faultOf(draft))
    for (const Promise &promise : list)
      if (promise.control && passes(*promise.control, *variant))
        passed.push_back({promise.claim, setupFor(*promise.control, *variant), promise.control->runs});
  return passed;
}

/// Triage reads sources, and knows the user's code by its path.
Divergence Promises::onDisk(const Divergence &variant) {
  if (&variant == &original)
    return variant;
  Hasher key;
  for (const Source &source : variant.kernel.sources)
    key.add(source.text.value());
  return withFiles(variant, files.get(key.digest(), [&] {
    std::vector<fs::path> paths;
    makeFolders(folder.path() / key.id());
    for (const Source &source : variant.kernel.sources)
      writeFile(paths.emplace_back(folder.path() / key.id() / source.path), source.text.value());
    return paths;
  }));
}

} // namespace wrongcode
