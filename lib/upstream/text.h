// The text of a bug report.
#pragma once

#include "upstream/bug_report_data.h"

namespace wrongcode {

std::string upstreamTitle(const BugReportData &data);

/// The fields and the description, as plain text for GCC's Bugzilla or as Markdown for LLVM's tracker.
std::string upstreamText(const BugReportData &data, const std::string &link, const Strings &attachments);

/// The versions of the cell's own family that gave this answer, oldest first.
Strings familyVersions(const BugReportData &data, Answer answer);

} // namespace wrongcode
