#pragma once

#include <llvm/ADT/ArrayRef.h>

namespace wrongcode {

// Each takes Clang's arguments, prints its answer, and returns whether it could.

/// The source with the text of every header in place of its #include, but for those of the language, the C
/// library and the compiler. With `markLines`, #line keeps each line's origin.
bool printFlattened(llvm::ArrayRef<const char *> arguments, bool markLines);

/// As JSON, the functions that the source defines and their loops.
bool printOutline(llvm::ArrayRef<const char *> arguments);

} // namespace wrongcode
