#pragma once

#include "reduce/reduction.h"
#include "report/terminal/console.h"
#include "support/json.h"

namespace wrongcode {

/// The document that schemas/reduce.schema.json describes.
Json reductionJson(const Divergence &original, const Reduction &reduction);

void printReduction(Console &console, const Divergence &original, const Reduction &reduction, bool brief);

} // namespace wrongcode
