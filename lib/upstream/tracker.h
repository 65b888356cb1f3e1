// How each compiler's team wants a report. Each family is one file.
#pragma once

#include "toolchain/compiler_family.h"
#include "upstream/bug_report_data.h"

namespace wrongcode {

struct Tracker {
  std::string_view address;
  std::string_view reportName;
  bool takesMarkdown;

  /// `what` is "Wrong code with -O3 on x86_64-linux-gnu".
  std::string (*title)(const BugReportData &, const std::string &what);
  /// The fields that only this tracker has.
  std::vector<std::pair<std::string, std::string>> (*fields)(const BugReportData &);
  /// The reduced program as a test in the compiler's own suite.
  TextFile (*test)(const BugReportData &);
};

extern const Tracker GccTracker;
extern const Tracker LlvmTracker;

inline const Toolchain &toolchainOf(const BugReportData &data) { return *data.divergence.cell.toolchain; }

inline const Tracker &trackerOf(const BugReportData &data) {
  return rowFor<Tracker>(toolchainOf(data).family,
                         {{Family::Gcc, &GccTracker}, {Family::Clang, &LlvmTracker}});
}

/// The names of all sources but the first.
Strings furtherSources(const BugReportData &data);

} // namespace wrongcode
