// Shell scripts that show a fault without wrongcode.
#pragma once

#include "reduce/reduction.h"

namespace wrongcode {

/// With its sources named as they are from their own folder.
Kernel seenFromItsFolder(Kernel kernel);

/// Exits with 0 if the sources in the current folder keep the fault and pass the controls: what C-Vise asks
/// for. For Clang it also takes a file of IR, as llvm-reduce passes one.
std::string interestingnessTest(const Reduction &reduction, const std::string &name, Seconds patience);

/// Shows the fault of the sources that lie beside it, and then exits with 1.
std::string reproductionScript(const Divergence &divergence, Seconds patience);

} // namespace wrongcode
