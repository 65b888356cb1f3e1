// Runs all checks on one translation unit.
#pragma once

#include "wrongcode-clang/check.h"

namespace wrongcode {

struct CheckedUnit {
  std::unique_ptr<Unit> unit;
  std::vector<std::unique_ptr<Check>> checks;
};

/// Of the arguments of `clang -c`. Null if they are not valid.
std::shared_ptr<clang::CompilerInvocation> invocationFor(llvm::ArrayRef<const char *> arguments);

void instrumentModule(CheckedUnit &checked, llvm::Module &module);

/// Unoptimised, and with the sanitizers that the arguments ask for.
bool emitObject(clang::CompilerInstance &compiler, llvm::Module &module);

} // namespace wrongcode
