#pragma once

#include "bisect/bisection.h"
#include "report/terminal/console.h"
#include "support/json.h"

namespace wrongcode {

/// The document that schemas/bisect.schema.json describes.
Json bisectionJson(const Divergence &divergence, const Bisection &bisection);

void printBisection(Console &console, const Divergence &divergence, const Bisection &bisection, bool brief);

void printRow(Console &console, std::string_view label, const std::string &text);

/// The verdict, the cell, and what goes wrong.
void printHead(Console &console, const Divergence &divergence, const std::optional<TriageResult> &triage,
               bool brief);

/// The names of the toolchains that gave this answer.
Strings versionsThatAre(Answer answer, const std::vector<VersionResult> &versions);

/// The cell that bisect and reduce work on.
Json cellJson(const Divergence &divergence);

} // namespace wrongcode
