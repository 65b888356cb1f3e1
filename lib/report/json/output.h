#pragma once

#include "model/report.h"
#include "support/json.h"

namespace wrongcode {

/// The document that schemas/report.schema.json describes.
std::string reportJson(const Report &report);

/// The reverse. Only a finding's example has all of its triage result; other cells have the verdict and the kind.
/// Throws if the file is not a report that this release can read.
Report readReport(const fs::path &file);

/// Parts that other documents share.
Json evidenceJson(const std::vector<Evidence> &evidence);
Json triageJson(const TriageResult &triage);

} // namespace wrongcode
