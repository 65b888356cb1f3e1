#pragma once

#include "report/report.h"

namespace wrongcode {

/// The document that schemas/report.schema.json describes.
std::string reportJson(const Report &report);

} // namespace wrongcode
