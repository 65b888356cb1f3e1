// Signs that the language leaves open: that of a computed NaN, and that of fmax or fmin of two zeroes.
#include "triage/experiments/floating_point/experiments.h"
#include "triage/experiments/floating_point/sensitivity.h"

namespace wrongcode {
namespace {

std::optional<Evidence> explainByNanSign(TriageContext &context) {
  const Remark *made = context.monitored().findAny({"not-finite", "tests-not-finite"});
  const Sensitivity sensitivity(context);
  const Disturbances flip = {{"nan-sign"}};
  if (made == nullptr || sensitivity.fit(flip) == Fit::None)
    return std::nullopt;
  const std::string message = "the sign of a computed NaN is open, and it reaches the output";
  if (const auto flipped = sensitivity.reproducing(flip))
    return floatingPointWitness(context, FaultKind::NanSign, message, *made, *flipped);
  context.ask(CheckId::FloatingPoint, message, made->location);
  return std::nullopt;
}

std::optional<Evidence> explainByMaxOfZeros(TriageContext &context) {
  if (context.monitored().find("max-of-zeros") == nullptr)
    return std::nullopt;
  const Sensitivity sensitivity(context);
  const Disturbances choices = {{"max-positive"}, {"max-negative"}, {"max-first"}, {"max-second"}};
  const Fit fit = sensitivity.fit(choices);
  if (fit == Fit::None)
    return std::nullopt;
  const Remark &use = sensitivity.likeliestUse({"max-of-zeros"}, choices);
  const std::string message = "fmax and fmin may return either of two zeroes, and " + use.message;
  if (const auto chosen = sensitivity.reproducing(choices))
    return floatingPointWitness(context, FaultKind::FmaxZeroSign,
                                message + "; another choice gives the cell's result", use, *chosen);
  // The compiler may choose anew at each call.
  if (const BuildConfig calling = withFlags(context.cell, {"-fno-builtin"});
      fit >= Fit::Everywhere && (context.difference.ulps == 0 || context.isFixedBy(calling)))
    return floatingPointWitness(context, FaultKind::FmaxZeroSign,
                                message + "; that choice decides each value that differs", use, context.cell);
  context.ask(CheckId::FloatingPoint, message, use.location);
  return std::nullopt;
}

} // namespace

std::optional<Evidence> explainByOpenSign(TriageContext &context) {
  auto witness = explainByNanSign(context);
  return witness ? witness : explainByMaxOfZeros(context);
}

} // namespace wrongcode
