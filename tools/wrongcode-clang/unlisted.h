#pragma once

#include "wrongcode-clang/instrumenter.h"

namespace wrongcode {

/// Has the monitor ask about `what` if the run gets to `instruction`, and `condition` holds there.
void askIfExecuted(Instrumenter &code, llvm::Instruction &instruction, const llvm::Twine &what,
                   llvm::Value *condition = nullptr);

} // namespace wrongcode
