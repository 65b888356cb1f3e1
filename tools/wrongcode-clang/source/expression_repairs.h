// For each kind of fault that lies in one expression, an edit that gives it a meaning and changes nothing else.
#pragma once

#include "wrongcode-clang/source/site_edits.h"

namespace wrongcode {

/// The place of its operator, if an expression of this form can have a fault of `kind`; else invalid.
clang::SourceLocation siteOfRepair(llvm::StringRef kind, const clang::Expr &expression);

/// For an expression that has such a site. It adds nothing where the types rule the fault out.
void repairExpression(llvm::StringRef kind, const clang::Expr &expression, const clang::ASTContext &context,
                      SiteEdits &edits);

} // namespace wrongcode
