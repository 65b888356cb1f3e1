#pragma once

#include <clang/Frontend/CompilerInstance.h>
#include <llvm/ADT/ArrayRef.h>

namespace wrongcode {

using Arguments = llvm::ArrayRef<const char *>;

/// Runs a front-end action on the source that Clang's arguments name. Returns whether it had no error.
bool runAction(Arguments arguments, clang::FrontendAction &action);

/// Parses the source, and calls `inspect` if that gave no error.
bool withSyntaxTree(Arguments arguments, const std::function<void(clang::CompilerInstance &)> &inspect);

} // namespace wrongcode
