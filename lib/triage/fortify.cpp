// Aborts from _FORTIFY_SOURCE. The C library only checks in optimised builds, and some distributions' compilers
// turn it on unasked, so such an abort looks like a miscompile and no unoptimised check sees its cause.
#include "toolchain/openmp.h"
#include "toolchain/sanitizers.h"
#include "toolchain/target.h"
#include "triage/inquiry.h"
#include "triage/sanitizer.h"

#include <csignal>
#include <fmt/format.h>

namespace wrongcode {
namespace {

constexpr std::string_view FortifyCheck = "_FORTIFY_SOURCE";

/// From glibc's "*** buffer overflow detected ***: terminated"; empty if there is no such line.
std::string fortifyMessageIn(std::string_view log) {
  for (const std::string_view line : split(log, '\n')) {
    const size_t start = line.find("*** ");
    const size_t end = line.rfind(" ***");
    if (start == std::string_view::npos || end == std::string_view::npos || end <= start + 4)
      continue;
    const std::string_view message = line.substr(start + 4, end - start - 4);
    const bool isGlibcs =
        line.ends_with("***: terminated") || (hasText(message, "%") && message.ends_with("detected"));
    if (isGlibcs && !message.starts_with("stack smashing"))
      return std::string(message);
  }
  return "";
}

/// A project's tests may pass their programs' standard error on as output.
std::string fortifyMessageOf(const Outcome &outcome) {
  return fortifyMessageIn(outcome.err.read() + "\n" + outcome.out.read());
}

/// A witness, if the C library stops another compiler's or level's build in the same way.
std::optional<Evidence> abortOfFortifiedBuild(const Subject &subject, Family family,
                                              const Words &optimisation, const std::string &message) {
  const auto run = runSanitizer(subject, family, hostTarget(), [&](const Toolchain &toolchain) {
    const Setup setup = subject.forChecking(toolchain, optimisation + fortifyFlags());
    return withEnvironment(hasOpenMpRuntime(toolchain) ? setup : withSerialOpenMp(setup),
                           sanitizerOptions("LSAN_OPTIONS", "detect_leaks=0:handle_abort=1"));
  });
  auto report = run ? findReport(subject, run->log, "Sanitizer: ABRT") : std::nullopt;
  if (!report || !report->location || !run->trial.outcome)
    return std::nullopt;
  const std::string said = fortifyMessageOf(*run->trial.outcome);
  const bool fromFortify = !said.empty() || (hasAnyText(run->log, Words{"__fortify_fail", "__libc_fatal"}) &&
                                             !hasText(run->log, "__stack_chk_fail"));
  if (!fromFortify || (!said.empty() && !message.empty() && said != message))
    return std::nullopt;
  report->excerpt =
      fmt::format("the C library rejects this call{}, also when {} builds it with {} -D_FORTIFY_SOURCE=3",
                  said.empty() ? "" : " (" + said + ")", run->setup.toolchain->name, join(optimisation, " "));
  return witnessOf(subject, FortifyCheck, *run, *report, "fortify-abort");
}

} // namespace

std::optional<Evidence> explainByFortify(Inquiry &inquiry) {
  const Subject &subject = inquiry.subject;
  const Ending &ending = inquiry.outcome->ending;
  const std::string ofCell = fortifyMessageOf(*inquiry.outcome);
  const std::string ofReference = fortifyMessageOf(*subject.outcome); // it may have an -O level too
  const bool mayHideMessage = ending != subject.outcome->ending &&
                              (subject.kernel.project || ending == Ending{Ending::Kind::Signaled, SIGABRT});
  if (ofCell == ofReference &&
      !(mayHideMessage && inquiry.cures(withFlags(inquiry.cell, withoutFortifyFlags()))))
    return std::nullopt;

  const std::string &message = ofCell.empty() ? ofReference : ofCell;
  const Family own = inquiry.cell.toolchain->family;
  const Words lto = hasFlagStarting(inquiry.cell.flags, "-flto") ? Words{"-flto"} : Words();
  if (auto witness = abortOfFortifiedBuild(subject, otherFamily(own), Words{"-O3"} + lto, message))
    return witness;
  // Clang misses many calls that GCC checks. One family is believed only if the cell is right without the checks,
  // for miscompiled code can pass a wrong size too.
  const Words light = own == Family::Gcc ? Words{"-O1", "-finline-functions"} : Words{"-O1"};
  if (inquiry.curesOnBoth([](const Setup &setup) { return withFlags(setup, withoutFortifyFlags()); }))
    if (auto witness = abortOfFortifiedBuild(subject, own, light + lto, message))
      return witness;
  inquiry.doubt(std::string(FortifyCheck),
                message.empty()
                    ? "turning it off cures it, so the C library may reject one of the program's calls"
                    : fmt::format("the C library stops the program ({}); a debugger shows the call, whose "
                                  "size or format may be wrong",
                                  message));
  return std::nullopt;
}

} // namespace wrongcode
