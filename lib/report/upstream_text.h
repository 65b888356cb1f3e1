#pragma once

#include "reduce/dossier.h"

namespace wrongcode {

std::string upstreamTitle(const Dossier &dossier);

/// The fields and the description, as plain text for GCC's Bugzilla or as Markdown for LLVM's tracker.
std::string upstreamText(const Dossier &dossier, const std::string &link, const Words &attachments);

/// The versions of the cell's own family that gave this answer, oldest first.
Words familyVersions(const Dossier &dossier, VersionResult::Answer answer);

} // namespace wrongcode
