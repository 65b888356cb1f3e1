#include "support/shell.h"
#include "toolchain/sanitizers.h"
#include "triage/allowed_rounding.h"
#include "triage/inquiry.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// A freedom that flags, a pragma or the compiler's defaults give to change floating-point results.
struct Licence {
  std::string kind;
  std::string words;
  Words withdrawal;
  Words uses;         ///< The monitor's remarks on what it could work on, the most telling first.
  bool rounds = true; ///< It changes values by rounding, so the size of the difference has to fit.
  bool byFlag = true; ///< Only a cell with flags that relax arithmetic has it.
};

const Words &roundedArithmetic() {
  static const Words ids = {"inexact-sum", "contractible", "inexact-product",      "inexact-quotient",
                            "math-call",   "long-double",  "unfollowed-arithmetic"};
  return ids;
}

std::vector<Licence> licences() {
  return {
      {"fma-contraction",
       "fuse a multiplication and an addition, rounding once",
       {"-ffp-contract=off"},
       {"contractible", "inexact-product", "unfollowed-arithmetic"},
       true,
       false},
      {"finite-math-only",
       "assume that no value is a NaN or an infinity",
       {"-fno-finite-math-only"},
       {"tests-not-finite", "not-finite"},
       false},
      {"reciprocal-math",
       "multiply by a reciprocal instead of dividing",
       {"-fno-reciprocal-math"},
       {"inexact-quotient"}},
      {"fast-math-reassociation",
       "regroup sums and products",
       {"-fno-associative-math"},
       {"inexact-sum", "contractible", "inexact-product", "long-double", "unfollowed-arithmetic"}},
      {"signed-zeros",
       "ignore the sign of zero",
       {"-fsigned-zeros"},
       {"signed-zero", "passes-signed-zero"},
       false},
      {"math-library",
       "compute a library function itself, rounding otherwise than the library",
       {"-fno-builtin"},
       {"math-call"},
       true,
       false},
  };
}

Licence licenceOf(const std::string &kind) {
  const std::vector<Licence> all = licences();
  return *std::ranges::find(all, kind, &Licence::kind);
}

class FloatingPointInquiry {
public:
  explicit FloatingPointInquiry(Inquiry &inquiry)
      : inquiry(inquiry), subject(inquiry.subject), monitored(inquiry.monitored()), cell(inquiry.cell) {}

  std::optional<Evidence> explain() {
    if (!monitored.outcome)
      return std::nullopt;
    if (auto witness = byRoundingMode())
      return witness;
    if (auto witness = byNanSign())
      return witness;
    if (!inquiry.betweenReferences) {
      if (auto witness = byLicence())
        return witness;
      if (auto witness = byFoldedLibraryCall())
        return witness;
      if (auto witness = byAllowedRounding())
        return witness;
    }
    leaveDoubts();
    return std::nullopt;
  }

private:
  std::optional<Evidence> byLicence() {
    const bool relaxed = std::ranges::any_of(groupFlags(cell.flags), relaxesArithmetic);
    for (Licence licence : licences()) {
      if (licence.kind == "signed-zeros" && inquiry.difference.ulps == 0)
        licence.uses.emplace_back("zero-result");
      if (auto witness =
              relaxed || !licence.byFlag ? test(licence, withFlags(cell, licence.withdrawal)) : std::nullopt)
        return witness;
    }
    if (const Remark *reduction = monitored.find("simd-reduction");
        reduction != nullptr && !subject.usesOpenMp()) {
      Setup plain = cell;
      std::erase(plain.flags, "-fopenmp-simd");
      if (auto witness = test({"reduction-order",
                               "combine the terms of a simd reduction in any order",
                               {"-fno-openmp-simd"},
                               roundedArithmetic()},
                              plain))
        return witness;
    }
    if (contains(cell.flags, "-m32") || contains(cell.flags, "-mfpmath=387")) {
      const auto sse = [](const Setup &setup) { return withFlags(setup, {"-msse2", "-mfpmath=sse"}); };
      if (const Remark *use = monitored.findAny(roundedArithmetic());
          use != nullptr && inquiry.curesOnBoth(sse) && roundingFits())
        return witness(
            {"excess-precision", "keep values in the x87's wider registers", {"-msse2", "-mfpmath=sse"}, {}},
            *use, sse(cell));
    }
    if (!relaxed)
      return std::nullopt;
    const Setup flushing = withRuntimeSource(subject.reference, "flush_subnormals.c");
    if (const Remark *use = monitored.find("subnormal");
        use != nullptr && subject.same(inquiry.outcome, subject.outcomeOf(flushing)))
      return Evidence{"experiment",
                      Evidence::Witness,
                      "fast-math has the CPU flush subnormal numbers to zero; doing only that, the reference "
                      "gives the same result" +
                          size(),
                      "flush-to-zero",
                      use->location,
                      subject.commands(flushing)};
    return test({"fast-math",
                 "relax arithmetic in several ways at once",
                 {"-fno-fast-math", "-ffp-contract=off"},
                 roundedArithmetic()},
                withStrictArithmetic(cell));
  }

  /// -fno-builtin does not reach `__builtin_cbrtf`, which <cmath> calls; -frounding-math keeps that from being
  /// folded. The monitor sees no complex or Bessel function.
  std::optional<Evidence> byFoldedLibraryCall() {
    Licence licence = licenceOf("math-library");
    const Remark *call = monitored.findAny(licence.uses);
    const bool inNumbers = inquiry.difference.onlyFloatingPoint;
    if (call != nullptr || subject.sourcesMention({"<complex>"}))
      licence.withdrawal.emplace_back("-frounding-math");
    const Setup withdrawn = withFlags(cell, licence.withdrawal);
    if (call == nullptr ? !inNumbers : !roundingFits())
      return std::nullopt;
    // -frounding-math also stops some vectorisation, which folding does not need.
    if (!inquiry.cures(withdrawn) || inquiry.cures(withFlags(cell, {"-fno-tree-vectorize"})))
      return std::nullopt;
    if (call != nullptr && inNumbers && roundingFits(1))
      return witness(licence, mostSensitive(*call), withdrawn);
    inquiry.doubt("floating point",
                  shellJoin(licence.withdrawal) +
                      " cures it, so the compiler may only round a library function "
                      "otherwise than the library",
                  call != nullptr ? call->location : std::nullopt);
    return std::nullopt;
  }

  /// A compiler may ignore the flag that forbids a rounding change, as GCC does for complex multiply-adds. That
  /// is no fault of a cell whose own flags allow the change.
  std::optional<Evidence> byAllowedRounding() {
    const Licence contraction = licenceOf("fma-contraction");
    const Remark *product = monitored.findAny(contraction.uses);
    const bool fuses = product != nullptr && (mayFuse(subject, cell) || mayFuse(subject, subject.reference));
    const Remark *use = fuses ? product : monitored.findAny(roundedArithmetic());
    if (use == nullptr || !(fuses || mayRelaxRounding(subject, cell)) || !roundingFits())
      return std::nullopt;
    // Taking instructions away changes much else, so it is only believed of numbers that fit closely.
    if (const Words noFma = withoutFmaInstructions(*cell.toolchain);
        fuses && !noFma.empty() && inquiry.difference.onlyFloatingPoint && roundingFits(1)) {
      Licence licence = contraction;
      append(licence.withdrawal, noFma);
      if (auto witness = test(licence, withFlags(cell, licence.withdrawal)))
        return witness;
    }
    inquiry.doubt(
        "floating point",
        "the cell's flags allow other rounding, which can make a difference of this size; see whether a "
        "cell with -ffp-contract=off and no fast-math flag diverges too",
        use->location);
    return std::nullopt;
  }

  /// A cure is no proof: withdrawing a licence also turns vectorisation off. There must be something for the
  /// licence to work on, and the difference must be one that it can make.
  std::optional<Evidence> test(const Licence &licence, const Setup &withdrawn) {
    const Remark *use = monitored.findAny(licence.uses);
    if (use == nullptr || !inquiry.cures(withdrawn))
      return std::nullopt;
    if (!licence.rounds)
      return witness(licence, *use, withdrawn);
    if (roundingFits())
      return witness(licence, mostSensitive(*use), withdrawn);
    if (!std::exchange(doubted, true))
      inquiry.doubt("floating point",
                    fmt::format("{} cures it and arithmetic here is rounded, though rounding was not seen to "
                                "make so large a difference",
                                shellJoin(licence.withdrawal)),
                    use->location);
    return std::nullopt;
  }

  [[nodiscard]] Evidence witness(const Licence &licence, const Remark &use, const Setup &withdrawn) const {
    return {"experiment",
            Evidence::Witness,
            fmt::format("the compiler may {}, and {}; with {} the builds agree{}", licence.words, use.message,
                        shellJoin(licence.withdrawal), size()),
            licence.kind,
            use.location,
            subject.commands(withdrawn)};
  }

  [[nodiscard]] std::string size() const {
    const auto ulps = inquiry.difference.ulps;
    return ulps > 0 ? fmt::format(". The printed values are up to {:.6g} ULP apart", *ulps) : "";
  }

  [[nodiscard]] std::optional<Difference> disturbance(const std::string &how) const {
    KernelOptions exact = subject.kernel.options;
    exact.tolerance = {};
    Setup setup = monitored.disturbed(how);
    setup.timeout = timeLimitFor(subject.bench, subject.kernel) +
                    2 * monitored.outcome->took; // a loop may no longer converge
    const auto outcome = subject.outcomeOf(setup);
    return outcome ? compareOutcomes(*monitored.outcome, *outcome, exact) : std::nullopt;
  }

  /// Whether nudging the last bits of every result moves the output about as far as the cell is off.
  [[nodiscard]] bool roundingFits(double slack = 1000) const {
    constexpr double fewUlps = 64;
    const Difference &actual = inquiry.difference;
    if (actual.ulps && *actual.ulps <= fewUlps)
      return true;
    return std::ranges::any_of(Words{"up", "down", "noise"}, [&](const std::string &how) {
      const auto moved = disturbance(how);
      if (!moved || (actual.output == "ending" && moved->output != "ending"))
        return false;
      return !moved->ulps || (actual.ulps && *actual.ulps <= slack * *moved->ulps);
    });
  }

  /// Of the first few places where the licence could be used, the one that moves the output most.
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
    const auto unchanged = [](const Setup &setup) {
      return withRuntimeSource(withFlags(setup, ignoreControlRegister(*setup.toolchain)), "keep_rounding.c");
    };
    const bool modeMatters = subject.differ(subject.outcome, subject.outcomeOf(unchanged(subject.reference)));
    const Setup careful = withFlags(inquiry.cell, {"-frounding-math"});
    const std::string start =
        "the program changes the rounding mode, but the compiler may assume the default one; ";
    if (modeMatters && inquiry.curesOnBoth(unchanged))
      return Evidence{
          "experiment",    Evidence::Witness, start + "without the change the builds agree" + size(),
          "rounding-mode", change->location,  subject.commands(unchanged(cell))};
    if (inquiry.difference.onlyFloatingPoint && inquiry.cures(careful) && roundingFits())
      return Evidence{
          "experiment",    Evidence::Witness, start + "with -frounding-math the builds agree" + size(),
          "rounding-mode", change->location,  subject.commands(careful)};
    inquiry.doubt("floating point",
                  "the program changes the floating-point environment, which the compiler may ignore",
                  change->location);
    return std::nullopt;
  }

  std::optional<Evidence> byNanSign() {
    const Remark *made = monitored.findAny({"not-finite", "tests-not-finite"});
    if (made == nullptr || !disturbance("nan-sign"))
      return std::nullopt;
    const std::string message = "the sign of a computed NaN is open, and it reaches the output";
    if (const Setup flipped = monitored.disturbed("nan-sign");
        subject.same(inquiry.outcome, subject.outcomeOf(flipped)))
      return Evidence{"experiment", Evidence::Witness, message,
                      "nan-sign",   made->location,    subject.commands(flipped)};
    inquiry.doubt("floating point", message, made->location);
    return std::nullopt;
  }

  /// Licences that cannot be withdrawn by a flag, and what differs between compilers without any.
  void leaveDoubts() {
    const bool inSource =
        monitored.findAny({"source-licence", "simd-reduction", "unfollowed-arithmetic"}) != nullptr ||
        subject.usesOpenMp();
    const Remark *use = monitored.findAny(roundedArithmetic());
    if ((inSource || inquiry.betweenReferences) && use != nullptr && roundingFits())
      inquiry.doubt(
          "floating point",
          "rounding can make this difference, and the source or the compiler's defaults may allow it",
          use->location);
    else if (inquiry.betweenReferences && inquiry.difference.onlyFloatingPoint)
      inquiry.doubt("floating point", "compilers may round constant expressions differently");
    const Remark *special = monitored.findAny(
        {"tests-not-finite", "not-finite", "subnormal", "signed-zero", "passes-signed-zero", "reads-errno"});
    if (special != nullptr &&
        withStrictArithmetic(cell).flags != withFlags(cell, {"-ffp-contract=off"}).flags &&
        inquiry.cures(withStrictArithmetic(cell)))
      inquiry.doubt("floating point", "strict arithmetic cures it, and " + special->message,
                    special->location);
  }

  Inquiry &inquiry;
  const Subject &subject;
  const Monitored &monitored;
  const Setup &cell;
  bool doubted = false;
};

} // namespace

Setup withStrictArithmetic(Setup setup) {
  std::ranges::replace(setup.flags, std::string("-Ofast"), std::string("-O3"));
  setup.flags = filterFlags(setup.flags, std::not_fn(relaxesArithmetic)) + Words{"-ffp-contract=off"};
  return setup;
}

std::optional<Evidence> explainAsFloatingPoint(Inquiry &inquiry) {
  return FloatingPointInquiry(inquiry).explain();
}

} // namespace wrongcode
