// Edits the text of a module with LLVM's lexer. Parsing and printing it would tie it to one version of LLVM.
#pragma once

#include <llvm/ADT/ArrayRef.h>

namespace wrongcode {

/// Takes INPUT OUTPUT, then any of --drop-optnone, --drop-cpu and --expose=FUNCTION. Lines keep their numbers.
bool rewriteIr(llvm::ArrayRef<const char *> arguments);

} // namespace wrongcode
