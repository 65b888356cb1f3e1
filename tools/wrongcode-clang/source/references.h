#pragma once

#include "wrongcode-clang/source/code.h"

namespace wrongcode {

/// The declarations that no root leads to. Later ones come first, for they refer to earlier ones.
std::vector<Span> extentsNotReachedFrom(const Code &code, llvm::ArrayRef<const clang::Decl *> roots);

} // namespace wrongcode
