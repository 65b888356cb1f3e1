#pragma once

#include <clang/Frontend/CompilerInstance.h>
#include <llvm/ADT/ArrayRef.h>

namespace wrongcode {

using Arguments = llvm::ArrayRef<const char *>;
using Inspect = std::function<void(clang::CompilerInstance &)>;

/// Null if the arguments are not valid.
std::shared_ptr<clang::CompilerInvocation> invocationOf(Arguments arguments);

/// Runs a front-end action on the source that Clang's arguments name. Returns whether it had no error.
bool runAction(Arguments arguments, clang::FrontendAction &action);

/// Parses the source, and calls `inspect` if that gave no error. `prepare` is called first.
bool withSyntaxTree(Arguments arguments, const Inspect &inspect, const Inspect &prepare = {});

} // namespace wrongcode
