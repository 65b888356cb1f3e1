#pragma once

#include "hunt/generator/function.h"
#include "support/strings.h"

namespace wrongcode::generator {

const Strings &shapeNames();
bool isCxxShape(const std::string &shape);
/// It reaches the vector back end without a vectoriser, and so without a remark.
bool isWrittenInVectors(const std::string &shape);

/// Each shape has an endless sequence of functions for each seed, which is the same on every machine.
/// An id names the shape and the place in that: "overlap-17".
Function generate(uint64_t seed, const std::string &id);
std::vector<Function> generateAll(uint64_t seed, const Strings &ids);

inline std::string shapeOfProgram(const std::string &id) { return id.substr(0, id.rfind('-')); }

} // namespace wrongcode::generator
