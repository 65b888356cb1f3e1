#pragma once

#include "wrongcode-clang/instrumenter.h"

namespace wrongcode {

/// Gives each pointer a tag that says which `restrict` pointers it is based on, and carries tags through
/// calls and memory. See monitor/restrict.h. In a unit without `restrict`, every tag is "unknown".
class Provenance {
public:
  explicit Provenance(Instrumenter &code);

  llvm::Value *tagOf(llvm::Value *pointer);

  /// Says which value holds the tag of a pointer that was loaded from memory.
  void setTag(llvm::LoadInst &load, llvm::Value *tag) { tags[&load] = tag; }

  /// Passes tags to callees and callers, and reports pointers that go where no tag can follow.
  void traceDepartures();

private:
  llvm::Value *computeTag(llvm::Value *pointer);
  llvm::Value *receive(llvm::Instruction *where, unsigned channel, llvm::Value *pointer);
  void traceCall(llvm::CallBase &call);

  Instrumenter &code;
  bool enabled;
  llvm::DenseMap<llvm::Value *, llvm::Value *> tags;
};

/// Set on a module whose code declares a `restrict` pointer.
constexpr llvm::StringRef RestrictFlag = "wrongcode.restrict";

/// Marks the value that a `restrict` pointer is given. Takes the pointer, a site and the scope base.
constexpr llvm::StringRef RestrictMarker = "restrict_value";

} // namespace wrongcode
