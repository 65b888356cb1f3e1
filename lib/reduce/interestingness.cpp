#include "reduce/interestingness.h"

#include "bisect/families.h"
#include "support/parallel.h"
#include "support/shell.h"
#include "toolchain/compiler_family.h"
#include "toolchain/openmp.h"
#include "toolchain/sanitizers.h"
#include "toolchain/target.h"
#include "triage/checks/checks.h"
#include "triage/triage.h"

#include <csignal>
#include <set>

namespace wrongcode {
namespace {

bool hasWitness(const TriageResult &triage) {
  return triage.verdict != Verdict::Undetermined && triage.verdict != Verdict::Miscompile;
}

bool isSameVerdict(const TriageResult &now, const TriageResult &before) {
  if (now.wrongSide == Side::Reference) // a search starts with the wrong side as its cell
    return false;
  if (before.verdict == Verdict::Undetermined && now.verdict == Verdict::Miscompile)
    return true; // what kept the checks from running has gone

  return now.verdict == before.verdict && now.kind == before.kind &&
         (!hasWitness(before) || now.evidence.at(0).check == before.evidence.at(0).check);
}

} // namespace

InterestingnessTest::InterestingnessTest(CheckerToolchains &checkers, const Divergence &original,
                                         const Bisection &found)
    : checkers(checkers), session(checkers.session), original(original), found(found),
      oracle(session, original, Patience::Candidate) {
  list.push_back({"it goes wrong in the same way", [](const Divergence &) { return true; }});
  addControls();
  addFindings();
}

void InterestingnessTest::addControl(Control control, CheckLevel level) {
  if (std::ranges::count(list, control.claim, &Condition::claim) > 0) // where the cell is unoptimised too
    return;
  control.config = forCandidates(std::move(control.config));
  control.runs &= !original.isCrash();
  list.push_back({control.claim, [this, control](const Divergence &one) { return passes(control, one); },
                  level, control});
}

void InterestingnessTest::addControls() {
  const CheckContext program(checkers, original.kernel, original.reference,
                             original.expected ? original.expected : std::make_shared<Outcome>());
  const auto checking = [&](const Toolchain &toolchain, const Args &flags) {
    const BuildConfig config = program.forChecking(toolchain, Args{"-g0"} + flags);
    return hasOpenMpRuntime(toolchain) ? config : withSerialOpenMp(config);
  };
  if (found.workaroundFlags && !found.workaroundFlags->empty())
    addControl({.claim = "it is right with " + found.workaroundFlags->front(),
                .config = withFlags(original.cell, splitWords(found.workaroundFlags->front())),
                .isWorkaround = true},
               CheckLevel::OnChange);
  const bool isIr = original.kernel.language() == Language::Ir;
  const bool isFortran = original.kernel.language() == Language::Fortran;
  if (const Toolchain *clang =
          isIr || isFortran ? nullptr : checkers.first(Family::Clang, program.target())) {
    if (!original.isCrash())
      addControl({"Clang's UBSan is clean", checking(*clang, quickCheckFlags())});
    addControl({.claim = "Clang finds it well formed",
                .config = checking(*clang, {}),
                .runs = false,
                .takesFatalWarnings = true},
               original.isCrash() ? CheckLevel::Quick : CheckLevel::Usual);
  }
  if (const Toolchain *other =
          isIr ? nullptr
               : program.firstChecker(otherFamily(original.cell.toolchain->family), program.target()))
    for (const BuildConfig *side : {&original.reference, &original.cell}) {
      BuildConfig config = program.under(*other, *side);
      config = hasOpenMpRuntime(*other) ? config : withSerialOpenMp(config);
      addControl({nameWithFlags(config) + (original.isCrash() ? " builds it" : " is right"), config});
    }
  if (isFortran)
    return addFortranControls(program);
  if (original.isCrash())
    return;
  const Args fatalReports = {"-fno-sanitize-recover=all"};
  if (const Toolchain *clang = checkers.first(Family::Clang, hostTarget())) {
    const BuildConfig sanitized =
        checking(*clang, compilerFamily(clang->family).addressSanitizerFlags(*clang) + fatalReports);
    // Two controls, for one that the original fails is dropped, and a leak must not cost the check of bounds.
    addControl({"ASan is clean", withEnvironment(sanitized, "LSAN_OPTIONS=detect_leaks=0:symbolize=0")});
    // What is left on the stack would hide a leak in some builds and not in others.
    addControl({"nothing leaks",
                withEnvironment(sanitized, "LSAN_OPTIONS=use_stacks=0:use_registers=0:symbolize=0")});
    addControl({"MSan is clean",
                withEnvironment(checking(*clang, {"-fsanitize=memory"}), "MSAN_OPTIONS=symbolize=0")});
  }
  if (const Toolchain *gcc = isIr ? nullptr : checkers.first(Family::Gcc, program.target()))
    addControl({"GCC's UBSan is clean", checking(*gcc, Args{"-fsanitize=undefined"} + fatalReports)});
}

void InterestingnessTest::addFortranControls(const CheckContext &program) {
  const Toolchain *gfortran = program.firstChecker(Family::Gcc, hostTarget());
  if (gfortran == nullptr)
    return;
  const auto checking = [&](const Args &flags) {
    return program.forChecking(*gfortran, Args{"-g0"} + flags);
  };
  addControl({.claim = "gfortran finds it standard Fortran 2018",
              .config = checking({"-std=f2018"}),
              .runs = false});
  if (original.isCrash())
    return;
  addControl({"gfortran's run-time checks are clean, and values for its unset variables change nothing",
              checking({"-fcheck=all,no-array-temps", "-finit-integer=-77", "-finit-real=snan",
                        "-finit-logical=true", "-finit-derived"})},
             CheckLevel::OnChange);
  addControl({"ASan and UBSan are clean",
              withEnvironment(checking({"-fsanitize=address,undefined", "-fno-sanitize-recover=all"}),
                              "LSAN_OPTIONS=detect_leaks=0:symbolize=0")});
}

void InterestingnessTest::addFindings() {
  if (original.isCrash())
    return;
  list.push_back({"wrongcode-clang's checks are clean",
                  [this](const Divergence &variant) {
                    const Divergence saved = onDisk(variant);
                    const Monitored monitored =
                        runMonitor({checkers, saved.kernel, saved.reference, saved.expected});
                    return std::ranges::all_of(monitored.evidence, [](const Evidence &one) {
                      return one.result == Evidence::Clean || one.result == Evidence::Observed;
                    });
                  },
                  // llvm-reduce knows nothing of what is defined, and its very first steps break this.
                  original.kernel.language() == Language::Ir ? CheckLevel::Quick : CheckLevel::Usual});
  list.back().skipsEpilogue = true;
  if (found.pass && (!found.workaroundFlags || found.workaroundFlags->empty() ||
                     original.kernel.language() == Language::Ir))
    list.push_back({"the pass " + found.pass->name + " is at fault",
                    [this](const Divergence &variant) {
                      const Divergence saved = onDisk(variant);
                      BisectContext context(session, saved, {});
                      Strings notes;
                      const auto pass = passKnowledge(context).find(context, notes);
                      return pass && pass->name == found.pass->name;
                    },
                    CheckLevel::Thorough});
  list.push_back({"the verdict is the same",
                  [this](const Divergence &variant) {
                    return &variant == &original ||
                           isSameVerdict(triageDivergence(checkers, onDisk(variant)), found.triage.value());
                  },
                  // The controls are most of what triage asks of a miscompile. Of a witness they say nothing.
                  hasWitness(found.triage.value()) ? CheckLevel::Usual : CheckLevel::Thorough});
  list.back().skipsEpilogue = true;
}

std::optional<Divergence> InterestingnessTest::faultOf(const Candidate &candidate) {
  // A rare fault takes many runs to see, and might hide the second time.
  return original.runsPerTrial == 1 ? lookForFault(candidate)
                                    : rareFaults.get(digestOf(candidate.text(0)) + candidate.key(),
                                                     [&] { return lookForFault(candidate); });
}

std::optional<Divergence> InterestingnessTest::lookForFault(const Candidate &candidate) {
  if (!candidate.selfChecking || original.isCrash())
    return oracle.reproduce(variantOf(original, candidate));
  const Ending &wrong = original.result.outcome->ending;
  const auto endingIn = [&](const Ending &ending) {
    return oracle.reproduce(variantOf(original, candidate), Oracle::Endings{Ending(), ending});
  };
  if (wrong.kind != Ending::Kind::Exited)
    return endingIn(wrong);
  if (original.kernel.language() == Language::Fortran) // which has STOP, and no abort
    for (const int code : std::set{1, std::max(wrong.code, 1)})
      if (auto fault = endingIn({Ending::Kind::Exited, code}))
        return fault;
  return endingIn({Ending::Kind::Signaled, SIGABRT});
}

BuildConfig InterestingnessTest::configFor(const Control &control, const Divergence &variant) const {
  BuildConfig config = withFlags(control.config, filterFlags(variant.cell.flags, isPreprocessorFlag));
  if (control.takesFatalWarnings && &variant != &original)
    append(config.flags, fatal);
  return config;
}

bool InterestingnessTest::passes(const Control &control, const Divergence &variant) {
  const BuildConfig config = configFor(control, variant);
  if (!control.runs)
    return session.executor.trial({planKernel(session.builder, variant.kernel, config).steps}).built();
  return oracle.agrees(variant, config);
}

/// The original may be large and slow to build, so it is only asked once a candidate has failed.
bool InterestingnessTest::isKept(const Condition &condition, const Candidate &candidate,
                                 const Divergence &variant) {
  if (condition.skipsEpilogue && !candidate.epilogue.empty()) {
    Candidate bare = candidate;
    bare.epilogue.clear();
    bare.selfChecking = false;
    const auto fault = faultOf(bare);
    return fault && isKept(condition, bare, *fault);
  }
  const auto heldBefore = [&] {
    return heldForOriginal.get(condition.claim, [&] { return condition.check(original); });
  };
  if (const bool *held = heldForOriginal.find(condition.claim); held != nullptr && !*held)
    return true;
  return condition.check(variant) || !heldBefore();
}

void InterestingnessTest::buildAhead(const Candidate &candidate) {
  const Divergence variant = variantOf(original, candidate);
  if (!original.isCrash() && session.executor.settings().jobs > 1)
    session.executor.forEach(
        2, [&](size_t i) { oracle.prefetch(variant, i == 0 ? variant.reference : variant.cell); });
}

bool InterestingnessTest::holdQuickly(const Candidate &candidate, const Candidate &current) {
  const auto variant = faultOf(candidate);
  if (!variant)
    return false;
  bool isAlike = false;
  // An exit status or a crash is too little to show that nothing has changed.
  if (!original.isCrash() && !variant->expected->out.read().empty()) {
    const std::string &now = behaviours.get(
        candidate.key(), [&] { return variant->expected->id() + variant->result.outcome->id(); });
    const std::string *before = behaviours.find(current.key());
    isAlike = now == (before != nullptr ? *before : original.expected->id() + original.result.outcome->id());
  }
  return std::ranges::all_of(list, [&](const Condition &condition) {
    return condition.level > (isAlike ? CheckLevel::Quick : CheckLevel::OnChange) ||
           isKept(condition, candidate, *variant);
  });
}

void InterestingnessTest::askMoreOften(size_t condition) {
  CheckLevel &level = list[condition].level;
  level = level == CheckLevel::Thorough ? CheckLevel::Usual : CheckLevel::Quick;
}

bool InterestingnessTest::holds(size_t condition, const Candidate &candidate) {
  const auto variant = faultOf(candidate);
  return variant && isKept(list[condition], candidate, *variant);
}

std::optional<size_t> InterestingnessTest::firstBroken(const Candidate &candidate, CheckLevel level) {
  const auto variant = faultOf(candidate);
  if (!variant)
    return 0;
  std::atomic<size_t> first = list.size();
  parallelFor(list.size(), session.executor.settings().jobs, [&](size_t i) {
    if (i < first && list[i].level <= level && !isKept(list[i], candidate, *variant))
      for (size_t seen = first; i < seen && !first.compare_exchange_weak(seen, i);) {
      }
  });
  return first < list.size() ? std::optional<size_t>(first) : std::nullopt;
}

void InterestingnessTest::tolerateWarningsOf(const Candidate &candidate) {
  const Toolchain *clang = checkers.first(Family::Clang, original.cell.toolchain->target);
  if (clang == nullptr || original.kernel.language() == Language::Fortran)
    return;
  const Divergence variant = variantOf(original, candidate);
  const CheckContext program(checkers, variant.kernel, variant.reference, nullptr);
  Args how = {"-fsyntax-only", "-fno-caret-diagnostics"};
  for (const std::string &name : warningsOfIllFormedCode())
    how.push_back("-W" + name);
  const BuildRequest request{clang, candidate.sources,
                             withSerialOpenMp(program.under(*clang, variant.reference)).flags};
  std::string said;
  for (size_t i = 0; i < candidate.sources.size(); ++i)
    said += session.executor.trial({{Builder::printStep(request, i, how)}}).steps[0].err.read();
  fatal.clear();
  for (const std::string &name : warningsOfIllFormedCode())
    fatal.push_back("-Werror=" + name);
  // These are groups, and a message names the member.
  for (size_t at = 0; (at = said.find("[-W", at)) != std::string::npos; ++at)
    addOnce(fatal, "-Wno-error=" + said.substr(at + 3, said.find_first_of(",]", at) - at - 3));
}

std::vector<Control> InterestingnessTest::controlsPassed(const Candidate &candidate) {
  std::vector<Control> passed;
  if (const auto variant = faultOf(candidate))
    for (const Condition &condition : list)
      if (condition.control && passes(*condition.control, *variant))
        passed.emplace_back(*condition.control).config = configFor(*condition.control, *variant);
  return passed;
}

/// Triage reads sources, and knows the user's code by its path.
Divergence InterestingnessTest::onDisk(const Divergence &variant) {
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
