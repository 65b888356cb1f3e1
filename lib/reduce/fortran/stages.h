// The stages of a reduction that only Fortran has.
#pragma once

#include "reduce/context.h"

namespace wrongcode {

/// Starts the history from free form, without includes and macros. Throws if the fault does not survive that.
void startInFreeForm(ReduceContext &context);

/// Puts a comparison and `stop 1` in the place of a statement that prints a wrong value.
bool checkPrintedInFortran(ReduceContext &context, size_t source);

} // namespace wrongcode
