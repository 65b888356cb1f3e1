#pragma once

#include "hunt/generator/function.h"
#include "support/strings.h"

namespace wrongcode::generator {

const Strings &shapeNames();
Language languageOfShape(const std::string &shape);
/// False where few remarks are no bad sign: the shape reaches the vector back end without a vectoriser, or is after
/// other parts of the compiler.
bool isForVectorisers(const std::string &shape);

/// Each shape has an endless sequence of functions for each seed, which is the same on every machine.
/// An id names the shape and the place in that: "overlap-17".
Function generate(uint64_t seed, const std::string &id);
std::vector<Function> generateAll(uint64_t seed, const Strings &ids);

/// Of a Fortran procedure: what may show the same fault, the simplest first and itself last.
std::vector<Function> simplerVersionsOf(uint64_t seed, const std::string &id);

inline std::string shapeOfProgram(const std::string &id) { return id.substr(0, id.rfind('-')); }
/// A later release may have made it.
inline bool isKnownProgram(const std::string &id) { return contains(shapeNames(), shapeOfProgram(id)); }

} // namespace wrongcode::generator
