#pragma once

#include "wrongcode-clang/source/parse.h"

#include <clang/Frontend/PrecompiledPreamble.h>

namespace wrongcode {

/// Says in a few milliseconds whether a variant of the source compiles, by reading its headers only once.
class Reparser {
public:
  Reparser(Arguments arguments, llvm::StringRef source);

  bool accepts(llvm::StringRef variant) const;

private:
  std::shared_ptr<clang::CompilerInvocation> invocation;
  std::optional<clang::PrecompiledPreamble> preamble;
};

} // namespace wrongcode
