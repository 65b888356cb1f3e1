#pragma once

#include "model/report.h"

namespace wrongcode {

// One file each.
std::string junitReport(const Report &report);
std::string sarifReport(const Report &report);
std::string githubAnnotations(const Report &report);
std::string markdownSummary(const Report &report);

/// `file` is where the report lies, for the sources are looked for beside it too.
std::string htmlPage(const Report &report, const fs::path &file);

/// Whether a file that starts so was written in one of these formats.
bool isFormattedReport(std::string_view start);

/// "dot.c: floating-point (fma-contraction)"
std::string titleOf(const Report &report, const Finding &finding);

/// A few lines: what the verdict means, the witness, the difference, and what is new about it.
Strings gistOf(const Report &report, const Finding &finding);

/// "gcc-12/x86_64 -O3 at 256 bits"
std::string nameOf(const CellRecord &cell);

/// What differs, or else why there was nothing to compare.
std::string summaryOf(const CellRecord &cell);

} // namespace wrongcode
