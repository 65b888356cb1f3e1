#pragma once

#include <llvm/IR/Module.h>

namespace wrongcode {

/// Reads text or bitcode, and gives each instruction its own line of `origin` as its only debug information.
/// Null, after a message, if it cannot. `wasNewer`: attributes that this LLVM does not know had to be dropped.
std::unique_ptr<llvm::Module> readIr(llvm::LLVMContext &context, llvm::StringRef file, llvm::StringRef origin,
                                     bool &wasNewer);

/// Prints the name of the function that has this line of the file.
bool printIrFunctionAt(llvm::StringRef file, llvm::StringRef line);

/// Takes the arguments of `clang -c -x ir`. The object reports to the sanitizer that they ask for, or else to the
/// monitor. `origin` is the user's file, where the input is a rewritten copy.
bool compileCheckedIr(llvm::ArrayRef<const char *> arguments, llvm::StringRef origin);

} // namespace wrongcode
