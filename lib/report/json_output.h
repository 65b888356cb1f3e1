#pragma once

#include "report/report.h"
#include "support/json.h"

namespace wrongcode {

/// The document that schemas/report.schema.json describes.
std::string reportJson(const Report &report);

/// Parts that other documents share.
Json evidenceJson(const std::vector<Evidence> &evidence);
Json judgementJson(const Judgement &judgement);

} // namespace wrongcode
