// Turns Fortran sources of any form into what the passes read.
#include "reduce/fortran/layout.h"
#include "reduce/fortran/stages.h"
#include "support/error.h"
#include "toolchain/fortran/program_units.h"
#include "toolchain/target.h"

namespace wrongcode {
namespace {

std::optional<std::string> printedBy(Session &session, const BuildStep &step) {
  const StepResult result = session.executor.trial({{step}}).steps[0];
  return result.succeeded() ? std::optional(result.out.read()) : std::nullopt;
}

/// Flang's parser knows all of fixed form, but drops gfortran's directives and predefines its own macros.
std::optional<std::string> unparsedByFlang(const ReduceContext &context, size_t index) {
  const Divergence &original = context.original;
  const CheckContext program(context.checkers, original.kernel, original.reference, nullptr);
  const Toolchain *flang = program.firstChecker(Family::Clang, hostTarget());
  if (flang == nullptr)
    return std::nullopt;
  const BuildRequest request{flang, original.kernel.sources, program.under(*flang, original.reference).flags};
  const auto text =
      printedBy(program.session,
                Builder::printStep(request, index, {"-fsyntax-only", "-Xflang", "-fdebug-unparse-no-sema"}));
  return text ? std::optional(laidOut(*text, {}, FortranLayout::Free)) : std::nullopt;
}

/// Through the cell's own preprocessor, if it has any use for that. Included files stay where they are.
std::optional<std::string> convertedAsItIs(const ReduceContext &context, size_t index) {
  const Divergence &original = context.original;
  const Source &source = original.kernel.sources[index];
  const FortranForm form = fortranFormOf(source.path, original.cell.flags + source.ownFlags);
  std::optional text = readSource(source.path);
  if (!splitFortran(*text, form).preprocessorLines.empty() || hasFlagStarting(original.cell.flags, "-D"))
    text =
        printedBy(context.checkers.session,
                  Builder::printStep({original.cell.toolchain, original.kernel.sources, original.cell.flags},
                                     index, {"-cpp", "-E", "-P"}));
  return text ? std::optional(laidOut(*text, form, FortranLayout::Free)) : std::nullopt;
}

} // namespace

void startInFreeForm(ReduceContext &context) {
  for (const auto convert : {unparsedByFlang, convertedAsItIs}) {
    Candidate candidate = context.history.current();
    bool isWhole = true;
    for (size_t i = 0; i < candidate.sources.size() && isWhole; ++i)
      if (candidate.sources[i].language == Language::Fortran) {
        candidate.sources[i].text = convert(context, i);
        isWhole = candidate.sources[i].text.has_value();
      }
    if (isWhole && !context.interestingness.firstBroken(candidate, CheckLevel::Usual))
      return context.history.startAgainFrom(candidate);
  }
  throw Error(
      "the fault does not show once the Fortran is in free form, without macros, so it cannot be reduced");
}

} // namespace wrongcode
