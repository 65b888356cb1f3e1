#pragma once

#include "wrongcode-clang/source/code.h"

namespace wrongcode {

/// Swaps the C++ standard headers that a source includes for those that it names something of, outside `removed`.
/// That is a guess, which the caller has to test. `removed` is sorted.
std::vector<Replacement> withFewerHeaders(const Code &code, llvm::ArrayRef<Span> removed);

bool isWithinOneOf(llvm::ArrayRef<Span> sorted, Span span);

} // namespace wrongcode
