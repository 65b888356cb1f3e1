// Whose fault a divergence is.
#pragma once

#include "support/strings.h"

namespace wrongcode {

enum class Verdict : uint8_t {
  Miscompile,
  CompilerCrash,
  UndefinedBehavior,
  FloatingPoint,
  Unspecified,
  Nondeterministic,
  Undetermined
};

enum class Blame : uint8_t { Compiler, Program, Neither, Unknown };

const std::vector<Verdict> &allVerdicts();
const Strings &verdictNames();
std::string toString(Verdict verdict);

/// Throws for a name that is not known.
Verdict parseVerdict(std::string_view name);

Blame blameOf(Verdict verdict);

/// One sentence.
std::string_view meaningOf(Verdict verdict);

} // namespace wrongcode
