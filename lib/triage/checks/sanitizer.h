// Runs a sanitizer and reads its report.
#pragma once

#include "triage/checks/checks.h"

namespace wrongcode {

/// Why MSan and TSan cannot check a library that another program loads.
constexpr std::string_view NeedsWholeProcess =
    "it needs the whole process built with it, and the tests run in an interpreter that was not";

/// The start of a sanitizer's report.
struct SanitizerReport {
  std::string headline;             ///< Without the process id and the sanitizer's name.
  std::optional<Location> location; ///< The first place in the user's own code.
  std::string excerpt;              ///< The headline, and what each of its stacks says of the user's code.
  std::string text{};               ///< All of it.
  std::vector<Location> callers{};  ///< The user's part of its first stack.
  std::vector<Location> owners{};   ///< The user's first place in each later stack, or a global's definition.
};

/// The first report in `log` whose first line holds `marker`.
std::optional<SanitizerReport> findReport(const CheckContext &program, std::string_view log,
                                          std::string_view marker);

/// The first report at each place.
std::vector<SanitizerReport> findReports(const CheckContext &program, std::string_view log,
                                         std::string_view marker);

struct SanitizerRun {
  BuildConfig config;
  Trial trial;
  std::string log;
};

/// Builds with the first of the family's toolchains that has the sanitizer. Nothing if there is none at all.
std::optional<SanitizerRun>
runSanitizer(const CheckContext &program, Family family, const std::string &target,
             const std::function<std::optional<BuildConfig>(const Toolchain &)> &prepare);

/// NAME_OPTIONS=..., with the symbolizer added.
std::string sanitizerOptions(const CheckContext &program, std::string_view variable,
                             std::string_view options);

Evidence witnessOf(const CheckContext &program, CheckId check, const SanitizerRun &run,
                   const SanitizerReport &report, FaultKind kind);

/// For a run without a report: clean only if it ran to the end that it should.
Evidence silenceOf(const CheckContext &program, CheckId check, const std::optional<SanitizerRun> &run);

} // namespace wrongcode
