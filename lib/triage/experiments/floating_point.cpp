// Whether a floating-point relaxation explains a divergence.
#include "support/shell.h"
#include "toolchain/sanitizers.h"
#include "toolchain/target.h"
#include "triage/experiments/allowed_rounding.h"
#include "triage/triage_context.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// A freedom that flags, a pragma or the compiler's defaults give to change floating-point results.
struct Relaxation {
  FaultKind kind;
  std::string words;
  Args disablingFlags;
  Strings uses;       ///< The monitor's remarks on what it could work on, the most telling first.
  bool rounds = true; ///< It changes values by rounding, so the size of the difference has to fit.
  bool byFlag = true; ///< Only a cell with flags that relax arithmetic has it.
};

const Strings &roundedArithmetic() {
  static const Strings ids = {"inexact-sum", "contractible", "inexact-product",      "inexact-quotient",
                              "math-call",   "long-double",  "unfollowed-arithmetic"};
  return ids;
}

Args narrowestFlagFor(FaultKind kind) { return {infoOf(kind).disablingFlags.at(0)}; }

std::vector<Relaxation> relaxations() {
  return {
      {FaultKind::FmaContraction,
       "fuse a multiplication and an addition, rounding once",
       narrowestFlagFor(FaultKind::FmaContraction),
       {"contractible", "inexact-product", "unfollowed-arithmetic"},
       true,
       false},
      {FaultKind::FiniteMathOnly,
       "assume that no value is a NaN or an infinity",
       narrowestFlagFor(FaultKind::FiniteMathOnly),
       {"tests-not-finite", "not-finite"},
       false},
      {FaultKind::ReciprocalMath,
       "multiply by a reciprocal instead of dividing",
       narrowestFlagFor(FaultKind::ReciprocalMath),
       {"inexact-quotient"}},
      {FaultKind::FastMathReassociation,
       "regroup sums and products",
       narrowestFlagFor(FaultKind::FastMathReassociation),
       {"inexact-sum", "contractible", "inexact-product", "long-double", "unfollowed-arithmetic"}},
      {FaultKind::SignedZeros,
       "ignore the sign of zero",
       narrowestFlagFor(FaultKind::SignedZeros),
       {"signed-zero", "passes-signed-zero"},
       false},
      {FaultKind::MathLibrary,
       "compute a library function itself, rounding otherwise than the library",
       narrowestFlagFor(FaultKind::MathLibrary),
       {"math-call"},
       true,
       false},
  };
}

Relaxation relaxationOf(FaultKind kind) {
  const std::vector<Relaxation> all = relaxations();
  return *std::ranges::find(all, kind, &Relaxation::kind);
}

class FloatingPointExperiments {
public:
  explicit FloatingPointExperiments(TriageContext &context)
      : context(context), program(context.program), monitored(context.monitored()), cell(context.cell) {}

  std::optional<Evidence> explain() {
    if (!monitored.outcome)
      return std::nullopt;
    if (auto witness = byRoundingMode())
      return witness;
    if (auto witness = byNanSign())
      return witness;
    if (!context.betweenReferences) {
      if (auto witness = byRelaxation())
        return witness;
      if (auto witness = byFoldedLibraryCall())
        return witness;
      if (auto witness = byAllowedRounding())
        return witness;
    }
    leaveQuestions();
    return std::nullopt;
  }

private:
  std::optional<Evidence> byRelaxation() {
    const bool relaxed = std::ranges::any_of(groupFlags(cell.flags), relaxesArithmetic);
    for (Relaxation relaxation : relaxations()) {
      if (relaxation.kind == FaultKind::SignedZeros && context.difference.ulps == 0)
        relaxation.uses.emplace_back("zero-result");
      if (auto witness = relaxed || !relaxation.byFlag
                             ? test(relaxation, withFlags(cell, relaxation.disablingFlags))
                             : std::nullopt)
        return witness;
    }
    if (const Remark *reduction = monitored.find("simd-reduction");
        reduction != nullptr && !program.usesOpenMp()) {
      BuildConfig plain = cell;
      std::erase(plain.flags, "-fopenmp-simd");
      if (auto witness = test({FaultKind::ReductionOrder,
                               "combine the terms of a simd reduction in any order",
                               {"-fno-openmp-simd"},
                               roundedArithmetic()},
                              plain))
        return witness;
    }
    if (contains(cell.flags, "-m32") || contains(cell.flags, "-mfpmath=387")) {
      const auto sse = [](const BuildConfig &config) {
        return withFlags(config, {"-msse2", "-mfpmath=sse"});
      };
      const Remark *use = monitored.findAny(roundedArithmetic());
      const bool isFixed = use != nullptr && context.fixedOnBothBy(sse);
      if (isFixed && roundingFits())
        return witness({FaultKind::ExcessPrecision,
                        "keep values in the x87's wider registers",
                        {"-msse2", "-mfpmath=sse"},
                        {}},
                       *use, sse(cell));
      if (isFixed)
        context.ask(CheckId::FloatingPoint,
                    "the builds agree with -msse2 -mfpmath=sse, so the x87 may only keep values in its wider "
                    "registers",
                    use->location);
    }
    if (!relaxed)
      return std::nullopt;
    const BuildConfig flushing = withRuntimeSource(program.reference, "flush_subnormals.c");
    if (const Remark *use = monitored.find("subnormal");
        use != nullptr && program.same(context.outcome, program.outcomeOf(flushing)))
      return Evidence{CheckId::Experiment,
                      Evidence::Witness,
                      "fast-math has the CPU flush subnormal numbers to zero; doing only that, the reference "
                      "gives the same result" +
                          size(),
                      FaultKind::FlushToZero,
                      use->location,
                      program.commands(flushing)};
    return test({FaultKind::FastMath,
                 "relax arithmetic in several ways at once",
                 {"-fno-fast-math", "-ffp-contract=off"},
                 roundedArithmetic()},
                withStrictArithmetic(cell));
  }

  /// -fno-builtin does not reach `__builtin_cbrtf`, which <cmath> calls; -frounding-math keeps that from being
  /// folded. The monitor sees no complex or Bessel function.
  std::optional<Evidence> byFoldedLibraryCall() {
    Relaxation relaxation = relaxationOf(FaultKind::MathLibrary);
    const Remark *call = monitored.findAny(relaxation.uses);
    const bool inNumbers = context.difference.onlyFloatingPoint;
    if (call != nullptr || program.sourcesMention({"<complex>"}))
      relaxation.disablingFlags.emplace_back("-frounding-math");
    const BuildConfig disabled = withFlags(cell, relaxation.disablingFlags);
    if (call == nullptr ? !inNumbers : !roundingFits())
      return std::nullopt;
    // -frounding-math also stops some vectorisation, which folding does not need.
    if (!context.isFixedBy(disabled) || context.isFixedBy(withFlags(cell, {"-fno-tree-vectorize"})))
      return std::nullopt;
    if (call != nullptr && inNumbers && roundingFits(1))
      return witness(relaxation, mostSensitive(*call), disabled);
    context.ask(CheckId::FloatingPoint,
                "the builds agree with " + shellJoin(relaxation.disablingFlags) +
                    ", so the compiler may only round a library function "
                    "otherwise than the library",
                call != nullptr ? call->location : std::nullopt);
    return std::nullopt;
  }

  /// A compiler may ignore the flag that forbids a rounding change, as GCC does for complex multiply-adds. That
  /// is no fault of a cell whose own flags allow the change.
  std::optional<Evidence> byAllowedRounding() {
    const Relaxation contraction = relaxationOf(FaultKind::FmaContraction);
    const Remark *product = monitored.findAny(contraction.uses);
    const bool fuses = product != nullptr && (mayFuse(program, cell) || mayFuse(program, program.reference));
    const Remark *use = fuses ? product : monitored.findAny(roundedArithmetic());
    if (use == nullptr || !(fuses || mayRelaxRounding(program, cell)) || !roundingFits())
      return std::nullopt;
    // Taking instructions away changes much else, so it is only believed of numbers that fit closely.
    if (const Strings noFma = targetInfo(cell.toolchain->target).withoutFma;
        fuses && !noFma.empty() && context.difference.onlyFloatingPoint && roundingFits(1)) {
      Relaxation relaxation = contraction;
      append(relaxation.disablingFlags, noFma);
      if (auto witness = test(relaxation, withFlags(cell, relaxation.disablingFlags)))
        return witness;
    }
    context.ask(
        CheckId::FloatingPoint,
        "the cell's flags allow other rounding, which can make a difference of this size; see whether a "
        "cell with -ffp-contract=off and no fast-math flag diverges too",
        use->location);
    return std::nullopt;
  }

  /// That the builds then agree is no proof: disabling a relaxation also turns vectorisation off. There must be something for the
  /// relaxation to work on, and the difference must be one that it can make.
  std::optional<Evidence> test(const Relaxation &relaxation, const BuildConfig &disabled) {
    const Remark *use = monitored.findAny(relaxation.uses);
    if (use == nullptr || !context.isFixedBy(disabled))
      return std::nullopt;
    if (!relaxation.rounds)
      return witness(relaxation, *use, disabled);
    if (roundingFits())
      return witness(relaxation, mostSensitive(*use), disabled);
    if (!std::exchange(asked, true))
      context.ask(
          CheckId::FloatingPoint,
          fmt::format(
              "the builds agree with {}, and arithmetic here is rounded, though rounding was not seen to "
              "make so large a difference",
              shellJoin(relaxation.disablingFlags)),
          use->location);
    return std::nullopt;
  }

  [[nodiscard]] Evidence witness(const Relaxation &relaxation, const Remark &use,
                                 const BuildConfig &disabled) const {
    return {CheckId::Experiment,
            Evidence::Witness,
            fmt::format("the compiler may {}, and {}; with {} the builds agree{}", relaxation.words,
                        use.message, shellJoin(relaxation.disablingFlags), size()),
            relaxation.kind,
            use.location,
            program.commands(disabled)};
  }

  [[nodiscard]] std::string size() const {
    const auto ulps = context.difference.ulps;
    return ulps > 0 ? fmt::format(". The printed values are up to {:.6g} ULP apart", *ulps) : "";
  }

  [[nodiscard]] std::optional<Difference> disturbance(const std::string &how) const {
    KernelOptions exact = program.kernel.options;
    exact.tolerance = {};
    BuildConfig config = monitored.disturbed(how);
    config.timeout = timeLimitFor(program.session, program.kernel) +
                     2 * monitored.outcome->took; // a loop may no longer converge
    const auto outcome = program.outcomeOf(config);
    return outcome ? compareOutcomes(*monitored.outcome, *outcome, exact) : std::nullopt;
  }

  /// Whether nudging the last bits of every result moves the output about as far as the cell is off.
  [[nodiscard]] bool roundingFits(double slack = 1000) const {
    constexpr double fewUlps = 64;
    const Difference &actual = context.difference;
    if (actual.ulps && *actual.ulps <= fewUlps)
      return true;
    return std::ranges::any_of(Strings{"up", "down", "noise"}, [&](const std::string &how) {
      const auto moved = disturbance(how);
      if (!moved || (actual.inEnding && !moved->inEnding))
        return false;
      return !moved->ulps || (actual.ulps && *actual.ulps <= slack * *moved->ulps);
    });
  }

  /// Of the first few places where the relaxation could be used, the one that moves the output most.
  [[nodiscard]] const Remark &mostSensitive(const Remark &otherwise) const {
    constexpr size_t mostTried = 8;
    std::map<size_t, const Remark *> byLine;
    for (const Remark &remark : monitored.remarks)
      if (remark.id == otherwise.id && remark.location && byLine.size() < mostTried)
        byLine.emplace(remark.location->line, &remark);
    const Remark *best = &otherwise;
    double furthest = 0;
    for (const auto &[line, remark] : byLine)
      if (const auto moved = byLine.size() > 1 ? disturbance(fmt::format("up:{}", line)) : std::nullopt;
          moved && moved->ulps.value_or(1e300) > furthest)
        std::tie(best, furthest) = std::pair(remark, moved->ulps.value_or(1e300));
    return *best;
  }

  std::optional<Evidence> byRoundingMode() {
    const Remark *change = monitored.find("sets-rounding");
    if (change == nullptr)
      return std::nullopt;
    const auto unchanged = [](const BuildConfig &config) {
      return withRuntimeSource(withFlags(config, ignoreControlRegister(*config.toolchain)),
                               "keep_rounding.c");
    };
    const bool modeMatters = program.differ(program.outcome, program.outcomeOf(unchanged(program.reference)));
    const BuildConfig careful = withFlags(context.cell, {"-frounding-math"});
    const std::string start =
        "the program changes the rounding mode, but the compiler may assume the default one; ";
    if (modeMatters && context.fixedOnBothBy(unchanged))
      return Evidence{
          CheckId::Experiment,     Evidence::Witness, start + "without the change the builds agree" + size(),
          FaultKind::RoundingMode, change->location,  program.commands(unchanged(cell))};
    if (context.difference.onlyFloatingPoint && context.isFixedBy(careful) && roundingFits())
      return Evidence{CheckId::Experiment,
                      Evidence::Witness,
                      start + "with -frounding-math the builds agree" + size(),
                      FaultKind::RoundingMode,
                      change->location,
                      program.commands(careful)};
    context.ask(CheckId::FloatingPoint,
                "the program changes the floating-point environment, which the compiler may ignore",
                change->location);
    return std::nullopt;
  }

  std::optional<Evidence> byNanSign() {
    const Remark *made = monitored.findAny({"not-finite", "tests-not-finite"});
    if (made == nullptr || !disturbance("nan-sign"))
      return std::nullopt;
    const std::string message = "the sign of a computed NaN is open, and it reaches the output";
    if (const BuildConfig flipped = monitored.disturbed("nan-sign");
        program.same(context.outcome, program.outcomeOf(flipped)))
      return Evidence{CheckId::Experiment, Evidence::Witness, message,
                      FaultKind::NanSign,  made->location,    program.commands(flipped)};
    context.ask(CheckId::FloatingPoint, message, made->location);
    return std::nullopt;
  }

  /// Relaxations that cannot be disabled by a flag, and what differs between compilers without any.
  void leaveQuestions() {
    const bool inSource =
        monitored.findAny({"source-relaxation", "simd-reduction", "unfollowed-arithmetic"}) != nullptr ||
        program.usesOpenMp();
    const Remark *use = monitored.findAny(roundedArithmetic());
    if ((inSource || context.betweenReferences) && use != nullptr && roundingFits())
      context.ask(CheckId::FloatingPoint,
                  "rounding can make this difference, and the source or the compiler's defaults may allow it",
                  use->location);
    else if (context.betweenReferences && context.difference.onlyFloatingPoint)
      context.ask(CheckId::FloatingPoint, "compilers may round constant expressions differently");
    const Remark *special = monitored.findAny(
        {"tests-not-finite", "not-finite", "subnormal", "signed-zero", "passes-signed-zero", "reads-errno"});
    if (special != nullptr &&
        withStrictArithmetic(cell).flags != withFlags(cell, {"-ffp-contract=off"}).flags &&
        context.isFixedBy(withStrictArithmetic(cell)))
      context.ask(CheckId::FloatingPoint, "the builds agree under strict arithmetic, and " + special->message,
                  special->location);
  }

  TriageContext &context;
  const CheckContext &program;
  const Monitored &monitored;
  const BuildConfig &cell;
  bool asked = false;
};

} // namespace

BuildConfig withStrictArithmetic(BuildConfig config) {
  std::ranges::replace(config.flags, std::string("-Ofast"), std::string("-O3"));
  config.flags = filterFlags(config.flags, std::not_fn(relaxesArithmetic)) + Args{"-ffp-contract=off"};
  return config;
}

std::optional<Evidence> explainAsFloatingPoint(TriageContext &context) {
  return FloatingPointExperiments(context).explain();
}

} // namespace wrongcode
