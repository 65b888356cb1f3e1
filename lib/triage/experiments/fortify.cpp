// Aborts from _FORTIFY_SOURCE. The C library only checks in optimised builds, and some distributions' compilers
// turn it on unasked, so such an abort looks like a miscompile and no unoptimised check sees its cause.
#include "toolchain/openmp.h"
#include "toolchain/sanitizers.h"
#include "toolchain/target.h"
#include "triage/checks/sanitizer.h"
#include "triage/triage_context.h"

#include <csignal>
#include <fmt/format.h>

namespace wrongcode {
namespace {

/// From glibc's "*** buffer overflow detected ***: terminated"; empty if there is no such line.
std::string fortifyMessageIn(std::string_view log) {
  for (const std::string_view line : split(log, '\n')) {
    const size_t start = line.find("*** ");
    const size_t end = line.rfind(" ***");
    if (start == std::string_view::npos || end == std::string_view::npos || end <= start + 4)
      continue;
    const std::string_view said = line.substr(start + 4, end - start - 4);
    const bool isGlibcs =
        line.ends_with("***: terminated") || (hasText(said, "%") && said.ends_with("detected"));
    if (isGlibcs && !said.starts_with("stack smashing"))
      return std::string(said);
  }
  return "";
}

/// A project's tests may pass their programs' standard error on as output.
std::string fortifyMessageOf(const Outcome &outcome) {
  return fortifyMessageIn(outcome.err.read() + "\n" + outcome.out.read());
}

/// A witness, if the C library stops another compiler's or level's build in the same way.
std::optional<Evidence> abortOfFortifiedBuild(const CheckContext &program, Family family,
                                              const Strings &optimisation, const std::string &message) {
  const auto run = runSanitizer(program, family, hostTarget(), [&](const Toolchain &toolchain) {
    const BuildConfig config = program.forChecking(toolchain, optimisation + fortifyFlags());
    return withEnvironment(hasOpenMpRuntime(toolchain) ? config : withSerialOpenMp(config),
                           sanitizerOptions(program, "LSAN_OPTIONS", "detect_leaks=0:handle_abort=1"));
  });
  auto report = run ? findReport(program, run->log, "Sanitizer: ABRT") : std::nullopt;
  if (!report || !report->location || !run->trial.outcome)
    return std::nullopt;
  const std::string said = fortifyMessageOf(*run->trial.outcome);
  const bool fromFortify =
      !said.empty() || (hasAnyText(run->log, Strings{"__fortify_fail", "__libc_fatal"}) &&
                        !hasText(run->log, "__stack_chk_fail"));
  if (!fromFortify || (!said.empty() && !message.empty() && said != message))
    return std::nullopt;
  report->excerpt = fmt::format(
      "the C library rejects this call{}, also when {} builds it with {} -D_FORTIFY_SOURCE=3",
      said.empty() ? "" : " (" + said + ")", run->config.toolchain->name, join(optimisation, " "));
  return witnessOf(program, CheckId::Fortify, *run, *report, FaultKind::FortifyAbort);
}

} // namespace

std::optional<Evidence> explainByFortify(TriageContext &context) {
  const CheckContext &program = context.program;
  const Ending &ending = context.outcome->ending;
  const std::string ofCell = fortifyMessageOf(*context.outcome);
  const std::string ofReference = fortifyMessageOf(*program.outcome); // it may have an -O level too
  const bool mayHideMessage = ending != program.outcome->ending &&
                              (program.kernel.project || ending == Ending{Ending::Kind::Signaled, SIGABRT});
  if (ofCell == ofReference &&
      !(mayHideMessage && context.isFixedBy(withFlags(context.cell, withoutFortifyFlags()))))
    return std::nullopt;

  const std::string &message = ofCell.empty() ? ofReference : ofCell;
  const Family own = context.cell.toolchain->family;
  const Args lto = hasFlagStarting(context.cell.flags, "-flto") ? Args{"-flto"} : Args();
  if (auto witness = abortOfFortifiedBuild(program, otherFamily(own), Args{"-O3"} + lto, message))
    return witness;
  // Clang misses many calls that GCC checks. One family is believed only if the cell is right without the checks,
  // for miscompiled code can pass a wrong size too.
  const Args light = own == Family::Gcc ? Args{"-O1", "-finline-functions"} : Args{"-O1"};
  if (context.fixedOnBothBy(
          [](const BuildConfig &config) { return withFlags(config, withoutFortifyFlags()); }))
    if (auto witness = abortOfFortifiedBuild(program, own, light + lto, message))
      return witness;
  context.ask(CheckId::Fortify,
              message.empty()
                  ? "the builds agree without it, so the C library may reject one of the program's calls"
                  : fmt::format("the C library stops the program ({}); a debugger shows the call, whose "
                                "size or format may be wrong",
                                message));
  return std::nullopt;
}

} // namespace wrongcode
