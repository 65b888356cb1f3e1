#pragma once

#include "compare/judgement.h"

namespace wrongcode {

/// What the checks say of a kernel under one reference, without a divergence.
struct Checkup {
  const Cell *reference = nullptr;
  std::vector<Judgement> faults;
  std::vector<Evidence> evidence; ///< Of every check.
  std::string error;              ///< Why nothing could be checked.
};

/// One for each of the matrix's references that differs from the others in more than its compiler.
std::vector<Checkup> checkKernels(Workbench &bench, const Matrix &matrix);

} // namespace wrongcode
