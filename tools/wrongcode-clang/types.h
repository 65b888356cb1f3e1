#pragma once

#include "wrongcode-clang/instrumenter.h"

namespace wrongcode {

/// Gives a site the type of a load or store, from Clang's own aliasing metadata. Accesses that may alias
/// anything (characters, `may_alias`, union members) get none.
///
/// `path` is the scalar's code, the number of structures around it, and for each from the outermost its
/// code and the scalar's offset within it.
void setAccessType(HookSite &site, const llvm::Instruction &access);

/// Metadata for an access to this scalar type, as Clang names it.
llvm::MDNode *scalarAccessTag(llvm::LLVMContext &context, llvm::StringRef type);

/// A variable's declared type, as `struct layout` in monitor/shadow.h; or null if it tells nothing.
llvm::Constant *emitLayout(llvm::Module &module, const llvm::DIVariable &variable, bool isUsers);

} // namespace wrongcode
