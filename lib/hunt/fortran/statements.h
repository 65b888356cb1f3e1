// Each of these writes one statement or construct, and carries it out.
#pragma once

#include "hunt/fortran/procedure.h"

namespace wrongcode::generator::fortran {

using Statement = void (*)(Procedure &f);

// assignments.cpp
void assignment(Procedure &f);
void whereConstruct(Procedure &f);
void recordAssignment(Procedure &f);

/// Gives the statement's text.
std::string assign(Procedure &f, const Place &target, const Term &value, const Term &control);
std::string assignAny(Procedure &f, const Extents &extents, const Term &control);
void whereUnder(Procedure &f, const Extents &extents, const Term &control, bool mayNest);

// iterations.cpp
void forallConstruct(Procedure &f);
void doConcurrent(Procedure &f);

/// Sets `f.indexes` to new ones that take so many values each. `separator` stands between their limits
/// in what it gives: "i1 = 1:5, i2 = 4:0:-2".
std::string beginIterations(Procedure &f, const Extents &counts, const std::string &separator);

// views.cpp
void associateConstruct(Procedure &f);
void pointerAssignment(Procedure &f);

// allocatables.cpp
void reallocation(Procedure &f);

// calls.cpp
void elementalSubroutineCall(Procedure &f);

} // namespace wrongcode::generator::fortran
