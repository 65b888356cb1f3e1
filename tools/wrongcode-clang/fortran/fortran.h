#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

namespace wrongcode {

/// Takes the arguments of `flang -c`, and has that flang do all but the instrumenting. The object reports to the monitor.
bool compileCheckedFortran(llvm::StringRef flang, llvm::ArrayRef<const char *> arguments);

} // namespace wrongcode
