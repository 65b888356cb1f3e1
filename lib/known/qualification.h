// `run --known`: which bugs of the catalogue the compilers of a matrix have.
#pragma once

#include "compare/results.h"
#include "known/catalogue.h"
#include "model/report.h"

namespace wrongcode {

/// Fills in the report's cells, findings and workarounds. Throws Interrupted.
void qualifyCompilers(Session &session, const MatrixSpec &spec, const std::vector<KnownBug> &bugs,
                      Report &report, const Progress &progress);

} // namespace wrongcode
