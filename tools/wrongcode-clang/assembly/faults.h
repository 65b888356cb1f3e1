// Holds the instructions of an `asm` statement against its constraints.
#pragma once

#include <clang/AST/ASTContext.h>

namespace wrongcode {

struct AssemblyFault {
  std::string message;
  bool isCertain = true; ///< Otherwise it depends on values that only a run has.

  // One of these repairs it.
  std::string clobber{};
  std::optional<unsigned> earlyOutput{};
  std::optional<unsigned> changedInput{}; ///< Its number among the inputs.
};

std::vector<AssemblyFault> faultsOf(const clang::GCCAsmStmt &assembly, const clang::ASTContext &context);

} // namespace wrongcode
