// gfortran's own checks: declared bounds, shapes, DO variables, allocation, recursion and bit positions.
#include "support/pattern.h"
#include "toolchain/target.h"
#include "triage/checks/sanitizer.h"

namespace wrongcode {
namespace {

FaultKind kindOfFortranError(const std::string &message) {
  if (hasAnyText(message, Strings{"bound", "Dimension", "dimension", "extent", "Substring", "length"}))
    return FaultKind::OutOfBounds;
  if (hasAnyText(message, Strings{"not allocated", "unallocated", "not associated", "disassociated"}))
    return FaultKind::NullDereference;
  return hasText(message, "in intrinsic") ? FaultKind::OversizedShift : FaultKind::SanitizerReport;
}

} // namespace

Evidence checkWithGfortran(const CheckContext &program) {
  static const Pattern report(R"(^wrongcode: At line (\d+) of file (.*?): (.*)$)");
  const auto run = runSanitizer(program, Family::Gcc, hostTarget(), [&](const Toolchain &toolchain) {
    // -fcheck=all would also warn of each array temporary.
    return withRuntimeSource(program.forChecking(toolchain, {"-fcheck=bounds,do,mem,pointer,recursion,bits"}),
                             "fortran_errors.c");
  });
  const Strings found = run ? report.groupsIn(run->log) : Strings();
  if (found.empty())
    return silenceOf(program, CheckId::Gfortran, run);
  return {CheckId::Gfortran,
          Evidence::Witness,
          found[3],
          kindOfFortranError(found[3]),
          locationAt(found[2], parseNumber<size_t>(found[1]).value_or(1), 0),
          program.commands(run->config)};
}

} // namespace wrongcode
