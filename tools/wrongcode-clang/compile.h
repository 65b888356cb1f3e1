#pragma once

#include <llvm/ADT/ArrayRef.h>

namespace wrongcode {

/// Compiles as Clang would with these arguments, unoptimised and with every check. Returns whether it could.
bool compileChecked(llvm::ArrayRef<const char *> arguments);

} // namespace wrongcode
