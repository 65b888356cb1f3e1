// Gathers what it takes to blame the compiler.
#include "support/shell.h"
#include "toolchain/emulator.h"
#include "toolchain/openmp.h"
#include "toolchain/sanitizers.h"
#include "toolchain/target.h"
#include "triage/triage_context.h"

#include <csignal>
#include <fmt/format.h>

namespace wrongcode {
namespace {

/// Looks for what the checks could not see.
void testReachOfChecks(TriageContext &context) {
  const CheckContext &program = context.program;
  const CheckResults &checks = context.checks;
  const bool hostSawOtherCode =
      program.target() != hostTarget() && context.monitored().find("asks-target") != nullptr;
  context.checkedTarget = {program.target(), program.target() == hostTarget(), hostSawOtherCode};
  for (const Evidence &one : checks.evidence) {
    const bool onlyForTarget = program.target() != hostTarget() && one.didNotBuild;
    if (one.check == CheckId::Memory && (onlyForTarget || hostSawOtherCode) &&
        dependsOnUnsetMemory(program) != false)
      context.ask(one.check,
                  "it cannot run this target's code, and the result may depend on what unset memory holds");
    if (one.outcome && !program.same(one.outcome, program.outcome) &&
        !program.same(one.outcome, context.outcome))
      context.ask(one.check,
                  "it found nothing, but its unoptimised build gives a third result, " + one.message);
  }
  const size_t asked = context.evidence.size();
  if (program.isHosted())
    context.ask(CheckId::PrebuiltLibrary, "the interpreter that loads it is beyond the reach of the checks");
  if (const Strings libraries = program.prebuilt(); !libraries.empty())
    context.ask(CheckId::PrebuiltLibrary,
                shellJoin(libraries) + " is beyond the reach of the checks; " +
                    (program.kernel.project ? "have the project build it from source"
                                            : "list its sources in a manifest"));
  for (size_t i = asked; i < context.evidence.size(); ++i)
    context.evidence[i].isTied = context.guiltyCodeCallsOut;
  if (const BuildConfig &checked = context.monitored().config; checked.toolchain != nullptr)
    for (const Flag &flag : groupFlags(program.reference.flags))
      if (flag[0].starts_with("-f") && !flag[0].starts_with("-fopenmp") && !isOptimisation(flag) &&
          !contains(checked.flags, flag[0]) &&
          !context.program.same(program.outcome, context.monitored().outcome))
        context.ask(CheckId::Helper,
                    "Clang does not know " + flag[0] + ", which may change what the program means");
}

/// Where disabling an assumption of the language fixes the cell, the program may be what breaks it. For
/// overflow, lifetimes and loops the required checks settle that; for these two they see too little.
void requireIndifferenceToAssumptions(TriageContext &context) {
  constexpr std::array<std::pair<const char *, const char *>, 2> disablingFlags = {
      {{"-fno-merge-constants", "depend on where constants lie"},
       {"-fno-delete-null-pointer-checks", "use a null pointer where it must not"}}};
  for (const auto &[flag, suspicion] : disablingFlags)
    if (!context.betweenReferences && context.isFixedBy(withFlags(context.cell, {flag})))
      context.ask(CheckId::Experiment,
                  fmt::format("the builds agree with {}, so the program may {}", flag, suspicion));
}

/// True too where that cannot be asked.
bool includesHeader(const CheckContext &program, std::string_view name) {
  const BuildRequest request{program.reference.toolchain, program.kernel.sources, program.reference.flags};
  for (size_t i = 0; i < request.sources.size(); ++i)
    if (const StepResult rule =
            program.session.executor.trial({{Builder::printStep(request, i, {"-M"})}}).steps[0];
        !rule.succeeded() || hasText(rule.out.read(), name))
      return true;
  return false;
}

/// RVV's intrinsics leave lanes agnostic unless told otherwise, and no check sees a program read one.
void requireIndifferenceToAgnosticLanes(TriageContext &context) {
  const auto keeping = withoutAgnosticFill(context.cell.runner);
  const auto kept = [&](BuildConfig config) {
    config.runner = *keeping;
    return config;
  };
  if (keeping && context.fixedOnBothBy(kept) && includesHeader(context.program, "riscv_vector.h"))
    context.ask(CheckId::Experiment,
                "the builds agree if RVV's agnostic lanes keep their values, so the program's "
                "intrinsics may need a _tu or _mu policy");
}

struct Opinion {
  BuildConfig config;
  std::shared_ptr<const Outcome> outcome;
};

Opinion opinionOf(const CheckContext &program, const Toolchain &toolchain, BuildConfig config) {
  config = program.under(toolchain, config);
  if (program.usesOpenMp() && !hasOpenMpRuntime(toolchain))
    config = withSerialOpenMp(config);
  auto outcome = program.attempt(config).outcome;
  return {std::move(config), std::move(outcome)};
}

/// Which side the other compilers disagree with.
struct Disagreement {
  BuildConfig wrong;
  Side side;
  BuildConfig right;
  std::string agreement;
};

std::optional<Disagreement> askOtherFamily(TriageContext &context) {
  const CheckContext &program = context.program;
  const Family family = otherFamily(context.cell.toolchain->family);
  const Toolchain *other = program.checkers.first(family, program.target());
  const Opinion plain = other != nullptr ? opinionOf(program, *other, program.reference) : Opinion();
  if (!plain.outcome) {
    context.ask(CheckId::IndependentCompiler,
                fmt::format("no {} here builds and runs it for {}", toString(family), program.target()));
    return std::nullopt;
  }
  // GCC folds a comparison of pointers even at -O0, and no check sees a pointer go far beyond its object.
  if (program.differ(
          plain.outcome,
          opinionOf(program, *other, withFlags(program.reference, {"-fno-strict-overflow"})).outcome))
    context.ask(CheckId::IndependentCompiler,
                nameWithFlags(plain.config) +
                    " gives another result with -fno-strict-overflow, so a pointer may overflow");
  const Opinion optimised = opinionOf(program, *other, withStrictArithmetic(context.cell));
  const auto agreesWith = [&](std::string_view side) {
    return fmt::format("{} agrees with the {}, and so does {}", nameWithFlags(optimised.config), side,
                       nameWithFlags(plain.config));
  };
  if (!program.same(plain.outcome, optimised.outcome))
    context.ask(CheckId::IndependentCompiler,
                optimised.outcome
                    ? fmt::format("{} diverges too{}, so suspect the program",
                                  nameWithFlags(optimised.config),
                                  program.same(optimised.outcome, context.outcome) ? ", in the same way" : "")
                    : nameWithFlags(optimised.config) + " does not build or run it");
  else if (program.same(plain.outcome, program.outcome))
    return Disagreement{context.cell, Side::Cell, optimised.config, agreesWith("reference")};
  else if (program.same(plain.outcome, context.outcome))
    return Disagreement{program.reference, Side::Reference, optimised.config, agreesWith("cell")};
  else
    context.ask(CheckId::IndependentCompiler, nameWithFlags(plain.config) + " gives a third result");
  return std::nullopt;
}

/// Of two references, one is wrong if its own family disowns it and the other's does not.
std::optional<Disagreement> askThirdOpinion(TriageContext &context) {
  const CheckContext &program = context.program;
  const std::array<Opinion, 2> sides = {
      {{program.reference, program.outcome}, {context.cell, context.outcome}}};
  std::array<std::optional<Opinion>, 2> dissenters;
  bool thirdResult = false;
  for (const Family family : {Family::Gcc, Family::Clang})
    for (const Toolchain *toolchain : program.checkers.all(family, program.target()))
      for (const char *level : {"-O0", "-O2"}) {
        const Opinion opinion = opinionOf(program, *toolchain, withFlags(program.reference, {level}));
        const size_t agrees = program.same(opinion.outcome, sides[0].outcome) ? 0 : 1;
        if (!program.same(opinion.outcome, sides.at(agrees).outcome))
          thirdResult |= opinion.outcome != nullptr;
        else if (family != sides.at(agrees).config.toolchain->family)
          dissenters.at(agrees) = opinion;
      }
  if (thirdResult || dissenters[0].has_value() == dissenters[1].has_value()) {
    context.ask(
        CheckId::IndependentCompiler,
        thirdResult || dissenters[0]
            ? "other versions and levels do not agree on either result"
            : "each family of compilers only agrees with itself; a newer version of either may settle it");
    return std::nullopt;
  }
  const size_t right = dissenters[0] ? 0 : 1;
  const BuildConfig &witness = dissenters.at(right)->config;
  return Disagreement{sides.at(1 - right).config, right == 1 ? Side::Reference : Side::Cell, witness,
                      fmt::format("{} agrees with every build of {}", nameWithFlags(witness),
                                  toString(sides.at(right).config.toolchain->family))};
}

} // namespace

void requireRepeats(TriageContext &context) {
  const CheckContext &program = context.program;
  if (program.outcome->ending.hitLimit() ||
      program.outcome->ending == Ending{Ending::Kind::Signaled, SIGSEGV})
    context.ask(CheckId::Reruns, "the reference itself " + endingInWords(program.outcome->ending) +
                                     "; try --reference-flags=-O1");

  const size_t count = context.outcome->ending.hitLimit() ? 1 : 3;
  if (!context.oracle.repeats(context.cell, Answer::Bad, count)) {
    context.evidence.push_back({CheckId::Reruns, Evidence::OpenQuestion,
                                "the divergence does not repeat on every run; --stress measures how often",
                                FaultKind::Intermittent});
    return;
  }
  context.evidence.push_back(
      evidenceOf(CheckId::Reruns, Evidence::Clean, "the divergence repeated " + counted(count, "time")));
}

std::optional<Evidence> testCompiler(TriageContext &context) {
  testReachOfChecks(context);
  requireRepeats(context);
  requireIndifferenceToAssumptions(context);
  requireHarmlessOwnFlags(context);
  requireIndifferenceToAgnosticLanes(context);
  const auto blame = context.betweenReferences ? askThirdOpinion(context) : askOtherFamily(context);
  context.program.noteEmulatorCrash(context.evidence);
  if (blame)
    context.evidence.push_back({.check = CheckId::IndependentCompiler,
                                .result = Evidence::Observed,
                                .message = blame->agreement,
                                .commands = context.program.commands(blame->right),
                                .accuses = {{blame->side, nameOf(blame->wrong)}}});
  return std::nullopt;
}

} // namespace wrongcode
