// Programs that use the floating-point environment, which compilers ignore unless they are told otherwise.
#include "toolchain/sanitizers.h"
#include "triage/experiments/floating_point/allowed.h"
#include "triage/experiments/floating_point/experiments.h"
#include "triage/experiments/floating_point/relaxations.h"

#include <csignal>

namespace wrongcode {
namespace {

/// The remarks of the guilty function come first.
const Remark *firstArithmetic(const Monitored &monitored) {
  const Strings ids = roundedArithmetic() + Strings{"not-finite", "tests-not-finite", "variable-divisor"};
  const auto found = std::ranges::find_if(
      monitored.remarks, [&](const Remark &remark) { return remark.location && contains(ids, remark.id); });
  return found == monitored.remarks.end() ? nullptr : &*found;
}

std::optional<Evidence> explainByExceptions(TriageContext &context) {
  const CheckContext &program = context.program;
  const Monitored &monitored = context.monitored();
  if (const Remark *read = monitored.find("reads-status"))
    context.ask(CheckId::FloatingPoint,
                read->message + ", and the compiler may move, drop or add operations that set status flags",
                read->location);
  const Remark *use = monitored.find("uses-exceptions");
  if (use == nullptr)
    return std::nullopt;
  const auto ignoring = [](const BuildConfig &config) {
    return withRuntimeSource(config, "ignore_exceptions.c");
  };
  const auto expected = program.outcomeOf(ignoring(program.reference));
  const auto actual = context.oracle.run(context.oracle.divergence.kernel, ignoring(context.cell)).outcome;
  if (program.same(expected, program.outcome) && program.same(actual, context.outcome))
    return std::nullopt;
  const bool traps = context.outcome->ending == Ending{Ending::Kind::Signaled, SIGFPE};
  if (program.same(expected, actual) && monitored.find("asks-for-exceptions") == nullptr &&
      mayIgnoreExceptions(program, context.cell, traps)) {
    const Remark *operation = firstArithmetic(monitored);
    return floatingPointWitness(
        context, FaultKind::TrappingMath,
        use->message + (use->location ? " at line " + std::to_string(use->location->line) : "") +
            ", but the compiler may add, drop or move operations that raise floating-point exceptions; "
            "with that call doing nothing the builds agree",
        operation != nullptr ? *operation : *use, ignoring(context.cell));
  }
  context.ask(CheckId::FloatingPoint,
              use->message + ", and floating-point exceptions have a part in the result", use->location);
  context.evidence.back().kind = FaultKind::FloatingPointExceptions;
  return std::nullopt;
}

std::optional<Evidence> explainByRoundingMode(TriageContext &context) {
  const CheckContext &program = context.program;
  const Remark *change = context.monitored().find("sets-rounding");
  if (change == nullptr)
    return std::nullopt;
  const auto unchanged = [](const BuildConfig &config) {
    return withRuntimeSource(withFlags(config, ignoreControlRegister(*config.toolchain)), "keep_rounding.c");
  };
  const auto witness = [&](const std::string &how, const BuildConfig &config) {
    return floatingPointWitness(
        context, FaultKind::RoundingMode,
        "the program changes the rounding mode, but the compiler may assume the default one; " + how +
            " the builds agree",
        *change, config);
  };
  const bool modeMatters = program.differ(program.outcome, program.outcomeOf(unchanged(program.reference)));
  if (modeMatters && context.fixedOnBothBy(unchanged))
    return witness("without the change", unchanged(context.cell));
  const BuildConfig careful = withFlags(context.cell, {"-frounding-math"});
  if (context.difference.onlyFloatingPoint && context.isFixedBy(careful) &&
      Sensitivity(context).fit(roundingDisturbances()) >= Fit::Everywhere)
    return witness("with -frounding-math", careful);
  if (!context.difference.onlyFloatingPoint &&
      program.differ(program.outcomeOf(unchanged(program.reference)),
                     context.oracle.run(context.oracle.divergence.kernel, unchanged(context.cell)).outcome))
    return std::nullopt;
  context.ask(CheckId::FloatingPoint,
              "the program changes the floating-point environment, which the compiler may ignore",
              change->location);
  return std::nullopt;
}

} // namespace

std::optional<Evidence> explainByFloatEnvironment(TriageContext &context) {
  auto witness = explainByExceptions(context);
  return witness ? witness : explainByRoundingMode(context);
}

} // namespace wrongcode
