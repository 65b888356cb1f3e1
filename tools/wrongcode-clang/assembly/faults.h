// Holds the instructions of an `asm` statement against its constraints.
#pragma once

#include <clang/AST/ASTContext.h>

namespace wrongcode {

struct AssemblyFault {
  std::string message;
  bool isCertain = true; ///< Otherwise it depends on values that only a run has.

  // What repairs it, if anything here does.
  std::string clobber{};
  std::optional<unsigned> earlyOutput{};
};

std::vector<AssemblyFault> faultsOf(const clang::GCCAsmStmt &assembly, const clang::ASTContext &context);

} // namespace wrongcode
