// Asks the compiler which floating-point changes a cell's flags allow. Reading the flags would not do: the defaults
// depend on the compiler, its version, the language standard and the target.
#include "triage/experiments/floating_point/allowed.h"

#include "toolchain/target.h"
#include "triage/triage_context.h"

#include <set>

namespace wrongcode {
namespace {

/// Empty if it does not compile.
std::string assemblyOf(const CheckContext &program, const Toolchain &toolchain, Language language,
                       const std::string &function, Args flags) {
  // GCC before 14 takes `on` for `off`, and fuses only from -O2.
  std::ranges::replace(flags, std::string("-ffp-contract=on"), std::string("-ffp-contract=fast"));
  if (!contains(flags, "-Ofast"))
    flags.emplace_back("-O2");
  const Source probe{"probe" + extensionOf(language), language, function};
  const BuildStep step =
      Builder::printStep({&toolchain, {probe}, flags}, 0, {"-g0", "-fno-lto", "-w", "-S", "-o", "-"});
  const StepResult result = program.session.executor.trial({{step}}).steps[0];
  return result.succeeded() ? result.out.read() : "";
}

/// Whether, under the flags of any source, `function` compiles otherwise than under `stricter` ones.
/// True too where the compiler does not answer.
bool compilesOtherwise(const CheckContext &program, const BuildConfig &cell, const std::string &function,
                       const std::function<Strings(const Strings &)> &stricter) {
  std::set<std::pair<Language, Strings>> asked;
  for (const Source &source : program.kernel.sources)
    asked.emplace(
        source.language == Language::Fortran ? Language::C : source.language, // its defaults are the same
        filterFlags(withOwnFlags(cell.flags, source.ownFlags),
                    [](const Flag &flag) { return !isPreprocessorFlag(flag) && !isWarningFlag(flag); }));
  return std::ranges::any_of(asked, [&](const auto &one) {
    const auto &[language, flags] = one;
    const std::string assembly = assemblyOf(program, *cell.toolchain, language, function, flags);
    return assembly.empty() ||
           assembly != assemblyOf(program, *cell.toolchain, language, function, stricter(flags));
  });
}

} // namespace

bool hasRelaxingFlag(const Args &flags) {
  return std::ranges::any_of(groupFlags(flags), [](const Flag &flag) {
    return relaxesArithmetic(flag) && hasProperty(flag, flag_is::Relaxing);
  });
}

bool mayFuse(const CheckContext &program, const BuildConfig &cell) {
  // A function may ask for more instructions than the flags give.
  const bool asksForTarget =
      targetInfo(cell.toolchain->target).hasSseIntrinsics &&
      program.sourcesMention({"target(", "target (", "target__", "target_clones", "GCC target"});
  return compilesOtherwise(program, asksForTarget ? withFlags(cell, {"-mfma"}) : cell,
                           "double f(double a, double b, double c) { return a * b + c; }\n",
                           [](const Args &flags) { return flags + Args{"-ffp-contract=off"}; });
}

bool mayRelaxRounding(const CheckContext &program, const BuildConfig &cell) {
  return hasRelaxingFlag(cell.flags) &&
         compilesOtherwise(
             program, cell,
             "double f(double a) { return a / 3; }\n"
             "double g(double a) { return a + 0.1 + 0.7; }\n",
             [&](const Args &flags) { return withStrictArithmetic({cell.toolchain, flags}).flags; });
}

bool mayIgnoreExceptions(const CheckContext &program, const BuildConfig &cell, bool traps) {
  if (traps && contains(cell.flags, "-ffp-exception-behavior=maytrap"))
    return false;
  // GCC's default, -ftrapping-math, rules out new traps. Its manual has FENV_ACCESS on only with -frounding-math.
  if (!traps && cell.toolchain->family == Family::Gcc && !contains(cell.flags, "-frounding-math"))
    return true;
  return compilesOtherwise(program, cell, "double f(void) { double zero = 0; return 1 / zero; }\n",
                           [](const Args &flags) {
                             return withStrictArithmetic({nullptr, flags}).flags + Args{"-ftrapping-math"};
                           });
}

bool takesAwayOnlyFma(const CheckContext &program, const BuildConfig &cell, const Args &flags) {
  const auto featuresUnder = [&](const Args &all) {
    const FlagFacts &facts =
        program.session.builder.facts(*cell.toolchain, linkLanguage(program.kernel.sources), all);
    Strings names;
    for (const auto &[name, macro] : targetInfo(cell.toolchain->target).features)
      if (name != "fma" && facts.defines(macro))
        names.push_back(name);
    return names;
  };
  return featuresUnder(cell.flags) == featuresUnder(cell.flags + flags);
}

} // namespace wrongcode
