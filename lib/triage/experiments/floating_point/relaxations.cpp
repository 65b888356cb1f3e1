#include "triage/experiments/floating_point/relaxations.h"

namespace wrongcode {

const Strings &roundedArithmetic() {
  static const Strings ids = {"inexact-sum",          "contractible", "inexact-product",
                              "inexact-quotient",     "math-call",    "complex-quotient",
                              "intrinsic-arithmetic", "long-double",  "unfollowed-arithmetic"};
  return ids;
}

const Disturbances &roundingDisturbances() {
  static const Disturbances all = {{"up", Disturbance::Rounds},
                                   {"down", Disturbance::Rounds},
                                   {"noise", Disturbance::Rounds},
                                   {"other-noise", Disturbance::Rounds},
                                   {"long-double", Disturbance::Rounds}};
  return all;
}

const std::vector<Relaxation> &relaxations() {
  const auto row = [](FaultKind kind, std::string words, Strings uses, Disturbances disturbances,
                      bool byFlag = true) {
    return Relaxation{kind,
                      std::move(words),
                      {infoOf(kind).disablingFlags.at(0)},
                      std::move(uses),
                      std::move(disturbances),
                      byFlag};
  };
  static const std::vector<Relaxation> all = {
      row(FaultKind::FmaContraction, "fuse a multiplication and an addition, rounding once",
          {"contractible", "inexact-product", "unfollowed-arithmetic"}, roundingDisturbances(), false),
      row(FaultKind::ComplexLimitedRange, "limit the range of complex arithmetic", {"complex-range"},
          {{"limited-range"}}),
      row(FaultKind::MathErrno, "leave errno alone in a mathematical function", {"sets-errno"},
          {{"no-errno"}}),
      row(FaultKind::FiniteMathOnly, "assume that no value is a NaN or an infinity",
          {"tests-not-finite", "not-finite"},
          {{"finite-high", Disturbance::Poisons}, {"finite-low", Disturbance::Poisons}}),
      row(FaultKind::ComplexLimitedRange, "divide complex numbers by a formula that rounds otherwise",
          {"complex-quotient"}, roundingDisturbances()),
      row(FaultKind::ReciprocalMath, "multiply by a reciprocal instead of dividing",
          {"inexact-quotient", "variable-divisor"}, roundingDisturbances()),
      row(FaultKind::FastMathReassociation, "regroup sums and products",
          {"inexact-sum", "contractible", "inexact-product", "intrinsic-arithmetic", "long-double",
           "unfollowed-arithmetic"},
          roundingDisturbances()),
      row(FaultKind::SignedZeros, "ignore the sign of zero",
          {"signed-zero", "passes-signed-zero", "zero-result"}, {{"positive-zero"}, {"negative-zero"}}),
      row(FaultKind::MathLibrary, "compute a library function itself, rounding otherwise than the library",
          {"math-call"}, roundingDisturbances(), false),
  };
  return all;
}

const Relaxation &relaxationOf(FaultKind kind) {
  return *std::ranges::find(relaxations(), kind, &Relaxation::kind);
}

Relaxation allRelaxations(const Monitored &monitored) {
  Relaxation all{FaultKind::FastMath,
                 "relax arithmetic in several ways at once",
                 {"-fno-fast-math", "-ffp-contract=off"},
                 {},
                 {}};
  const auto add = [&](const Strings &uses, const Disturbances &disturbances) {
    if (monitored.findAny(uses) == nullptr)
      return;
    append(all.uses, uses);
    append(all.disturbances, disturbances);
  };
  add(roundedArithmetic() + Strings{"variable-divisor", "inexact-conversion"}, roundingDisturbances());
  for (const Relaxation &one : relaxations())
    if (!one.rounds())
      add(one.uses, one.disturbances);
  add({"subnormal"}, {{"flush"}});
  return all;
}

} // namespace wrongcode
