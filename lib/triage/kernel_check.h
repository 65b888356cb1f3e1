// The checks without a divergence, for `wrongcode check`.
#pragma once

#include "triage/check_context.h"

namespace wrongcode {

/// What the checks say of a kernel under one reference, without a divergence.
struct KernelCheck {
  const Cell *reference = nullptr;
  std::vector<TriageResult> faults;
  std::vector<Evidence> evidence; ///< Of every check.
  std::string error;              ///< Why nothing could be checked.
};

KernelCheck checkKernel(CheckerToolchains &checkers, const Kernel &given, const BuildConfig &config);

/// One for each of the matrix's references that differs from the others in more than its compiler.
std::vector<KernelCheck> checkKernels(Session &session, const Matrix &matrix);

} // namespace wrongcode
