#pragma once

#include "hunt/fortran/procedure.h"

namespace wrongcode::generator::fortran {

/// Exactly of the wanted type and extents.
Term anyTerm(Procedure &f, const Wanted &wanted);
/// The same, or at times a scalar.
Term anyConforming(Procedure &f, const Wanted &wanted);
/// Of whatever extents come.
Term anyArray(Procedure &f, ElementType type, int rank, int depth);

/// A scalar that one of the array's elements is likely to equal.
Term likelyElement(Procedure &f, const Term &array);

/// Some operation on both, which have one type.
std::optional<Term> combined(Procedure &f, const Term &a, const Term &b);

// Producers, by the file that they are in.

// reductions.cpp
std::optional<Term> reduction(Procedure &f, const Wanted &wanted);
std::optional<Term> location(Procedure &f, const Wanted &wanted);
std::optional<Term> matrixProduct(Procedure &f, const Wanted &wanted);

// rearrangements.cpp
std::optional<Term> packing(Procedure &f, const Wanted &wanted);
std::optional<Term> unpacking(Procedure &f, const Wanted &wanted);
std::optional<Term> merging(Procedure &f, const Wanted &wanted);
std::optional<Term> shifting(Procedure &f, const Wanted &wanted);
std::optional<Term> spreading(Procedure &f, const Wanted &wanted);
std::optional<Term> reshaping(Procedure &f, const Wanted &wanted);
std::optional<Term> transposing(Procedure &f, const Wanted &wanted);
std::optional<Term> construction(Procedure &f, const Wanted &wanted);
/// PACK without a vector, so its length is the mask's to decide.
std::optional<Term> selection(Procedure &f, ElementType type, int depth);

// calls.cpp
std::optional<Term> elementalCall(Procedure &f, const Wanted &wanted);
std::optional<Term> arrayFunctionCall(Procedure &f, const Wanted &wanted);

} // namespace wrongcode::generator::fortran
