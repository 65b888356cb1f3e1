#pragma once

#include "triage/checks.h"

namespace wrongcode {

/// The start of a sanitizer's report.
struct SanitizerReport {
  std::string headline;             ///< Without the process id and the sanitizer's name.
  std::optional<Location> location; ///< The first place in the user's own code.
  std::string excerpt;              ///< The headline, and what each of its stacks says of the user's code.
};

/// The first report in `log` whose first line holds `marker`.
std::optional<SanitizerReport> findReport(const Subject &subject, std::string_view log,
                                          std::string_view marker);

struct SanitizerRun {
  Setup setup;
  Trial trial;
  std::string log;
};

/// Builds with the first of the family's toolchains that has the sanitizer. Nothing if there is none at all.
std::optional<SanitizerRun>
runSanitizer(const Subject &subject, Family family, const std::string &target,
             const std::function<std::optional<Setup>(const Toolchain &)> &prepare);

/// NAME_OPTIONS=..., with the symbolizer added.
std::string sanitizerOptions(std::string_view variable, std::string_view options);

Evidence witnessOf(const Subject &subject, std::string_view check, const SanitizerRun &run,
                   const SanitizerReport &report, std::string kind);

/// For a run without a report: clean only if it ran to the end that it should.
Evidence silenceOf(const Subject &subject, std::string_view check, const std::optional<SanitizerRun> &run);

} // namespace wrongcode
