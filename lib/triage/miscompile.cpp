#include "support/shell.h"
#include "toolchain/emulator.h"
#include "toolchain/openmp.h"
#include "toolchain/sanitizers.h"
#include "toolchain/target.h"
#include "triage/inquiry.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

constexpr std::string_view SecondOpinion = "independent compiler";

/// A check that did not run is a doubt, unless another stood in for it.
void requireChecks(Inquiry &inquiry) {
  const Subject &subject = inquiry.subject;
  const Examination &examination = inquiry.examination;
  const bool hostSawOtherCode =
      subject.target() != hostTarget() && inquiry.monitored().find("asks-target") != nullptr;
  const bool addressesClean = std::ranges::any_of(examination.evidence, [&](const Evidence &one) {
    return one.check == check::Addresses && one.result == Evidence::Clean &&
           (!hostSawOtherCode || one.message.ends_with(subject.target()));
  });
  for (const Evidence &one : examination.evidence) {
    const bool onlyForTarget = subject.target() != hostTarget() && one.message.starts_with(DoesNotBuild);
    const bool replaced = one.check == check::Warnings || (one.check == check::Addresses && addressesClean) ||
                          (one.check == check::Memory && onlyForTarget);
    if (one.result == Evidence::NotRun && !replaced)
      inquiry.doubt(one.check, "it has to run clean before the compiler can be blamed");
    if (one.check == check::Memory && (onlyForTarget || hostSawOtherCode) &&
        dependsOnUnsetMemory(subject) != false)
      inquiry.doubt(one.check,
                    "it cannot run this target's code, and the result may depend on what unset memory holds");
    if (one.outcome && !subject.same(one.outcome, subject.outcome) &&
        !subject.same(one.outcome, inquiry.outcome))
      inquiry.doubt(one.check,
                    "it found nothing, but its unoptimised build gives a third result, " + one.message);
  }
  if (const Words libraries = subject.prebuilt(); !libraries.empty())
    inquiry.doubt("prebuilt library", shellJoin(libraries) + " is beyond the reach of the checks; " +
                                          (subject.kernel.project ? "have the project build it from source"
                                                                  : "list its sources in a manifest"));
  if (const Setup &checked = inquiry.monitored().setup; checked.toolchain != nullptr)
    for (const Flag &flag : groupFlags(subject.reference.flags))
      if (flag[0].starts_with("-f") && !flag[0].starts_with("-fopenmp") && !isOptimisation(flag) &&
          !contains(checked.flags, flag[0]) &&
          !inquiry.subject.same(subject.outcome, inquiry.monitored().outcome))
        inquiry.doubt(std::string(check::Helper),
                      "Clang does not know " + flag[0] + ", which may change what the program means");
}

/// Where withdrawing an assumption of the language cures the cell, the program may be what breaks it. For
/// overflow, lifetimes and loops the required checks settle that; for these two they see too little.
void requireIndifferenceToAssumptions(Inquiry &inquiry) {
  constexpr std::array<std::pair<const char *, const char *>, 2> withdrawals = {
      {{"-fno-merge-constants", "depend on where constants lie"},
       {"-fno-delete-null-pointer-checks", "use a null pointer where it must not"}}};
  for (const auto &[flag, suspicion] : withdrawals)
    if (!inquiry.betweenReferences && inquiry.cures(withFlags(inquiry.cell, {flag})))
      inquiry.doubt("experiment", fmt::format("{} cures it, so the program may {}", flag, suspicion));
}

/// True too where that cannot be asked.
bool includesHeader(const Subject &subject, std::string_view name) {
  const BuildRequest request{subject.reference.toolchain, subject.kernel.sources, subject.reference.flags};
  for (size_t i = 0; i < request.sources.size(); ++i)
    if (const StepResult rule =
            subject.bench.executor.trial({{Builder::printStep(request, i, {"-M"})}}).steps[0];
        !rule.succeeded() || hasText(rule.out.read(), name))
      return true;
  return false;
}

/// RVV's intrinsics leave lanes agnostic unless told otherwise, and no check sees a program read one.
void requireIndifferenceToAgnosticLanes(Inquiry &inquiry) {
  const auto keeping = withoutAgnosticFill(inquiry.cell.runner);
  const auto kept = [&](Setup setup) {
    setup.runner = *keeping;
    return setup;
  };
  if (keeping && inquiry.curesOnBoth(kept) && includesHeader(inquiry.subject, "riscv_vector.h"))
    inquiry.doubt("experiment",
                  "the builds agree if RVV's agnostic lanes keep their values, so the program's "
                  "intrinsics may need a _tu or _mu policy");
}

struct Opinion {
  Setup setup;
  std::shared_ptr<const Outcome> outcome;
};

Opinion opinionOf(const Subject &subject, const Toolchain &toolchain, Setup setup) {
  setup = subject.under(toolchain, setup);
  if (subject.usesOpenMp() && !hasOpenMpRuntime(toolchain))
    setup = withSerialOpenMp(setup);
  auto outcome = subject.attempt(setup).outcome;
  return {std::move(setup), std::move(outcome)};
}

/// Which side the other compilers disagree with.
struct Blame {
  Setup wrong;
  bool isReference;
  Setup right;
  std::string agreement;
};

std::optional<Blame> askOtherFamily(Inquiry &inquiry) {
  const Subject &subject = inquiry.subject;
  const Family family = otherFamily(inquiry.cell.toolchain->family);
  const Toolchain *other = subject.panel.first(family, subject.target());
  const Opinion plain = other != nullptr ? opinionOf(subject, *other, subject.reference) : Opinion();
  if (!plain.outcome) {
    inquiry.doubt(std::string(SecondOpinion),
                  fmt::format("no {} here builds and runs it for {}", toString(family), subject.target()));
    return std::nullopt;
  }
  const Opinion optimised = opinionOf(subject, *other, withStrictArithmetic(inquiry.cell));
  const auto agreesWith = [&](std::string_view side) {
    return fmt::format("{} agrees with the {}, and so does {}", nameWithFlags(optimised.setup), side,
                       nameWithFlags(plain.setup));
  };
  if (!subject.same(plain.outcome, optimised.outcome))
    inquiry.doubt(
        std::string(SecondOpinion),
        optimised.outcome
            ? fmt::format("{} diverges too{}, so suspect the program", nameWithFlags(optimised.setup),
                          subject.same(optimised.outcome, inquiry.outcome) ? ", in the same way" : "")
            : nameWithFlags(optimised.setup) + " does not build or run it");
  else if (subject.same(plain.outcome, subject.outcome))
    return Blame{inquiry.cell, false, optimised.setup, agreesWith("reference")};
  else if (subject.same(plain.outcome, inquiry.outcome))
    return Blame{subject.reference, true, optimised.setup, agreesWith("cell")};
  else
    inquiry.doubt(std::string(SecondOpinion), nameWithFlags(plain.setup) + " gives a third result");
  return std::nullopt;
}

/// Of two references, one is wrong if its own family disowns it and the other's does not.
std::optional<Blame> askThirdOpinion(Inquiry &inquiry) {
  const Subject &subject = inquiry.subject;
  const std::array<Opinion, 2> sides = {
      {{subject.reference, subject.outcome}, {inquiry.cell, inquiry.outcome}}};
  std::array<std::optional<Opinion>, 2> defectors;
  bool thirdResult = false;
  for (const Family family : {Family::Gcc, Family::Clang})
    for (const Toolchain *toolchain : subject.panel.all(family, subject.target()))
      for (const char *level : {"-O0", "-O2"}) {
        const Opinion opinion = opinionOf(subject, *toolchain, withFlags(subject.reference, {level}));
        const size_t agrees = subject.same(opinion.outcome, sides[0].outcome) ? 0 : 1;
        if (!subject.same(opinion.outcome, sides.at(agrees).outcome))
          thirdResult |= opinion.outcome != nullptr;
        else if (family != sides.at(agrees).setup.toolchain->family)
          defectors.at(agrees) = opinion;
      }
  if (thirdResult || defectors[0].has_value() == defectors[1].has_value()) {
    inquiry.doubt(
        std::string(SecondOpinion),
        thirdResult || defectors[0]
            ? "other versions and levels do not agree on either result"
            : "each family of compilers only agrees with itself; a newer version of either may settle it");
    return std::nullopt;
  }
  const size_t right = defectors[0] ? 0 : 1;
  const Setup &witness = defectors.at(right)->setup;
  return Blame{sides.at(1 - right).setup, right == 1, witness,
               fmt::format("{} agrees with every build of {}", nameWithFlags(witness),
                           toString(sides.at(right).setup.toolchain->family))};
}

} // namespace

void requireRepeats(Inquiry &inquiry) {
  const Subject &subject = inquiry.subject;
  if (subject.outcome->ending.hitLimit() || toString(subject.outcome->ending) == "signal SIGSEGV")
    inquiry.doubt(std::string(check::Reruns), "the reference itself " +
                                                  endingInWords(subject.outcome->ending) +
                                                  "; try --reference-flags=-O1");
  Setup setup = inquiry.cell;
  setup.fresh = true;
  const size_t count = inquiry.outcome->ending.hitLimit() ? 1 : 3;
  for (size_t i = 0; i < count; ++i)
    if (!subject.differ(subject.outcome, subject.outcomeOf(setup))) {
      inquiry.evidence.push_back({std::string(check::Reruns), Evidence::Doubt,
                                  "the divergence does not repeat on every run; --stress measures how often",
                                  "intermittent"});
      return;
    }
  inquiry.evidence.push_back(
      evidenceOf(check::Reruns, Evidence::Clean, "the divergence repeated " + counted(count, "time")));
}

std::optional<Evidence> blameCompiler(Inquiry &inquiry) {
  requireChecks(inquiry);
  requireRepeats(inquiry);
  requireIndifferenceToAssumptions(inquiry);
  requireHarmlessOwnFlags(inquiry);
  requireIndifferenceToAgnosticLanes(inquiry);
  const auto blame = inquiry.betweenReferences ? askThirdOpinion(inquiry) : askOtherFamily(inquiry);
  inquiry.subject.doubtAfterEmulatorCrash(inquiry.evidence);
  if (!blame)
    return std::nullopt;
  Evidence opinion{std::string(SecondOpinion), Evidence::Observed, blame->agreement};
  opinion.commands = inquiry.subject.commands(blame->right);
  const auto isDoubt = [](const Evidence &one) { return one.result == Evidence::Doubt; };
  if (std::ranges::any_of(inquiry.evidence, isDoubt) ||
      std::ranges::any_of(inquiry.examination.evidence, isDoubt)) {
    inquiry.evidence.push_back(opinion);
    return std::nullopt;
  }
  inquiry.referenceIsWrong = blame->isReference;
  opinion.result = Evidence::Witness;
  opinion.message = fmt::format("{} is wrong: {}", nameOf(blame->wrong), blame->agreement);
  return opinion;
}

} // namespace wrongcode
