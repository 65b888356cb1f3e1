// Looks for a relaxation that the cell has, that the program gives something to work on, and that can make
// this very difference.
#include "support/shell.h"
#include "toolchain/target.h"
#include "triage/experiments/floating_point/allowed.h"
#include "triage/experiments/floating_point/experiments.h"
#include "triage/experiments/floating_point/relaxations.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

class RelaxationExperiments {
public:
  explicit RelaxationExperiments(TriageContext &context)
      : context(context), program(context.program), monitored(context.monitored()), cell(context.cell),
        sensitivity(context), relaxed(hasRelaxingFlag(cell.flags)) {}

  std::optional<Evidence> explain() {
    using Self = RelaxationExperiments;
    for (const auto experiment :
         {&Self::byOneFlag, &Self::bySimdReduction, &Self::byExcessPrecision, &Self::byFlushing,
          &Self::byAllFlags, &Self::byFoldedLibraryCall, &Self::byIgnoredFlag})
      if (auto witness = (this->*experiment)())
        return witness;
    return std::nullopt;
  }

private:
  std::optional<Evidence> byOneFlag() {
    for (const Relaxation &relaxation : relaxations())
      if (relaxed || !relaxation.byFlag)
        if (auto witness = test(relaxation, withFlags(cell, relaxation.disablingFlags)))
          return witness;
    return std::nullopt;
  }

  std::optional<Evidence> bySimdReduction() {
    if (monitored.find("simd-reduction") == nullptr || program.usesOpenMp())
      return std::nullopt;
    BuildConfig plain = cell;
    std::erase(plain.flags, "-fopenmp-simd");
    return test({FaultKind::ReductionOrder,
                 "combine the terms of a simd reduction in any order",
                 {"-fno-openmp-simd"},
                 roundedArithmetic(),
                 roundingDisturbances()},
                plain);
  }

  std::optional<Evidence> byExcessPrecision() {
    const Relaxation relaxation{FaultKind::ExcessPrecision,
                                "keep values in the x87's wider registers",
                                {"-msse2", "-mfpmath=sse"},
                                roundedArithmetic() +
                                    Strings{"inexact-conversion", "not-finite", "subnormal", "wide-range"},
                                roundingDisturbances()};
    const auto sse = [&](const BuildConfig &config) { return withFlags(config, relaxation.disablingFlags); };
    const Remark *use = monitored.findAny(relaxation.uses);
    if (!program.factsOf(cell).hasExcessPrecision() || use == nullptr || !context.fixedOnBothBy(sse))
      return std::nullopt;
    if (sensitivity.fit(relaxation.disturbances) >= Fit::Everywhere)
      return fixedWitness(relaxation, sse(cell));
    context.ask(CheckId::FloatingPoint,
                "the builds agree with -msse2 -mfpmath=sse, so the x87 may only keep values in its wider "
                "registers",
                use->location);
    return std::nullopt;
  }

  std::optional<Evidence> byFlushing() {
    const BuildConfig flushing = withRuntimeSource(program.reference, "flush_subnormals.c");
    const Remark *use = monitored.find("subnormal");
    if (!relaxed || use == nullptr || !program.same(context.outcome, program.outcomeOf(flushing)))
      return std::nullopt;
    return floatingPointWitness(context, FaultKind::FlushToZero,
                                "fast-math has the CPU flush subnormal numbers to zero, and " + use->message +
                                    "; doing only that, the reference gives the same result",
                                *use, flushing);
  }

  std::optional<Evidence> byAllFlags() {
    if (!relaxed)
      return std::nullopt;
    const Relaxation all = allRelaxations(monitored);
    // A compiler may lack the flag for one part of fast-math. Only those that round cannot be told apart.
    for (Relaxation one : relaxations())
      if (!one.rounds() && !takesFlags(one.disablingFlags)) {
        one.disablingFlags = all.disablingFlags;
        if (auto witness = test(one, withStrictArithmetic(cell)))
          return witness;
      }
    return test(all, withStrictArithmetic(cell));
  }

  /// -fno-builtin does not reach `__builtin_cbrtf`, which <cmath> calls; -frounding-math keeps that from being
  /// folded. Neither keeps one such call from being replaced by another.
  std::optional<Evidence> byFoldedLibraryCall() {
    Relaxation relaxation = relaxationOf(FaultKind::MathLibrary);
    relaxation.uses.emplace_back("complex-quotient");
    const Remark *call = monitored.findAny(relaxation.uses);
    if (call != nullptr)
      relaxation.disablingFlags.emplace_back("-frounding-math");
    const Fit fit = call != nullptr ? sensitivity.fit(relaxation.disturbances) : Fit::None;
    if (call == nullptr ? !context.difference.onlyFloatingPoint : fit == Fit::None)
      return std::nullopt;
    const BuildConfig disabled = withFlags(cell, relaxation.disablingFlags);
    const bool isFixed = context.isFixedBy(disabled);
    // -frounding-math also stops some vectorisation, which folding does not need.
    if ((!isFixed && fit < Fit::Closely) || context.isFixedBy(withFlags(cell, {"-fno-tree-vectorize"})))
      return std::nullopt;
    if (isFixed && fit == Fit::Closely)
      return fixedWitness(relaxation, disabled);
    context.ask(CheckId::FloatingPoint,
                (isFixed ? "the builds agree with " + shellJoin(relaxation.disablingFlags)
                         : "the values differ only as far as rounding can make them") +
                    ", so the compiler may only round a library function otherwise than the library",
                call != nullptr ? call->location : std::nullopt);
    return std::nullopt;
  }

  /// A compiler may ignore the flag that forbids fusing, as GCC does for complex products. That is no fault of
  /// a cell whose own flags allow it.
  std::optional<Evidence> byIgnoredFlag() {
    const Relaxation &contraction = relaxationOf(FaultKind::FmaContraction);
    if (monitored.findAny(contraction.uses) == nullptr || !mayFuse(program, cell))
      return std::nullopt;
    const Args noFma = targetInfo(cell.toolchain->target).withoutFma;
    Relaxation fusing = contraction;
    Relaxation all = allRelaxations(monitored);
    append(fusing.disablingFlags, noFma);
    append(all.disablingFlags, noFma);
    // Taking other instructions away too would hide many a miscompile.
    const Fit needed = takesAwayOnlyFma(program, cell, noFma) ? Fit::Everywhere : Fit::Closely;
    if (const BuildConfig unfused = withFlags(cell, fusing.disablingFlags);
        sensitivity.fit(fusing.disturbances) >= needed && context.isFixedBy(unfused))
      return fixedWitness(fusing, unfused);
    const BuildConfig strict = withFlags(withStrictArithmetic(cell), noFma);
    if (relaxed && sensitivity.fit(all.disturbances) >= needed && context.isFixedBy(strict))
      return fixedWitness(all, strict);
    if (sensitivity.measuredFit(fusing.disturbances) < Fit::Closely ||
        program.same(context.oracle.run(context.oracle.divergence.kernel, strict).outcome, context.outcome))
      return std::nullopt;
    return witness(
        relaxed ? all : fusing, cell,
        "no flag removes the difference, but the cell's flags allow it, and each value is off only "
        "as far as rounding moves it");
  }

  [[nodiscard]] bool takesFlags(const Args &flags) const {
    return program.session.builder.rejection(*cell.toolchain, linkLanguage(program.kernel.sources), flags)
        .empty();
  }

  /// That the builds then agree is no proof: disabling a relaxation also turns vectorisation off.
  std::optional<Evidence> test(const Relaxation &relaxation, const BuildConfig &disabled) {
    const Remark *use = monitored.findAny(relaxation.uses);
    if (use == nullptr || !context.isFixedBy(disabled))
      return std::nullopt;
    if (sensitivity.fit(relaxation.disturbances) >= Fit::Everywhere)
      return fixedWitness(relaxation, disabled);
    // Nearly every program computes a zero.
    if (use->id != "zero-result" && !std::exchange(asked, true))
      context.ask(CheckId::FloatingPoint,
                  fmt::format("the builds agree with {}, and {}, though that was not seen to make this "
                              "difference",
                              shellJoin(relaxation.disablingFlags), use->message),
                  use->location);
    return std::nullopt;
  }

  [[nodiscard]] Evidence fixedWitness(const Relaxation &relaxation, const BuildConfig &disabled) const {
    return witness(relaxation, disabled,
                   fmt::format("with {} the builds agree", shellJoin(relaxation.disablingFlags)));
  }

  [[nodiscard]] Evidence witness(const Relaxation &relaxation, const BuildConfig &shownBy,
                                 const std::string &confirmation) const {
    const Remark &use = sensitivity.likeliestUse(relaxation.uses, relaxation.disturbances);
    return floatingPointWitness(
        context, relaxation.kind,
        fmt::format("the compiler may {}, and {}; {}", relaxation.words, use.message, confirmation), use,
        shownBy);
  }

  TriageContext &context;
  const CheckContext &program;
  const Monitored &monitored;
  const BuildConfig &cell;
  Sensitivity sensitivity;
  bool relaxed;
  bool asked = false;
};

} // namespace

std::optional<Evidence> explainByRelaxation(TriageContext &context) {
  return context.betweenReferences ? std::nullopt : RelaxationExperiments(context).explain();
}

} // namespace wrongcode
