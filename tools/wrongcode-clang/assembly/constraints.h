// Edits an `asm` statement so that it declares what its instructions do.
#pragma once

#include "wrongcode-clang/source/site_edits.h"

namespace wrongcode {

void repairConstraints(const clang::GCCAsmStmt &assembly, const clang::ASTContext &context, SiteEdits &edits);

} // namespace wrongcode
