// What the helper does to record a function's calls and to make them again.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

namespace wrongcode {

/// Asks for `compileCapturing`. It is a macro so that every build system and compiler lets it through.
constexpr llvm::StringRef CaptureFlag = "-D__WRONGCODE_CAPTURE__";

/// Compiles as Clang would with these arguments, with the hooks of lib/runtime/capture.
bool compileCapturing(llvm::ArrayRef<const char *> arguments);

// `request` names a JSON file; lib/triage/replay/program.cpp writes them.

/// As JSON, the source with a main that makes the recorded calls again, and what each should print.
bool printReplay(llvm::ArrayRef<const char *> arguments, llvm::StringRef request);

/// The source with the addresses that another source's replay needs of it.
bool printExports(llvm::ArrayRef<const char *> arguments, llvm::StringRef request);

/// The source without what the replay does not lead to, and with a stub for whatever it then lacks.
bool printSlice(llvm::ArrayRef<const char *> arguments, llvm::StringRef request);

} // namespace wrongcode
