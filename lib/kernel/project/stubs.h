// Stubs take the place of the sources whose code a test does not run, so that no trial compiles those.
#pragma once

#include "kernel/project/project.h"
#include "support/process.h"

namespace wrongcode {

struct CompiledUnit {
  std::string unit;
  Digest object;
  ObjectSymbols symbols;
};

/// From the reference's objects.
StubPlans planStubs(const std::vector<CompiledUnit> &units);

/// `blank` is the object of lib/runtime/project_stub.c.
std::string stubFor(const StubPlan &plan, const std::string &blank);

/// Those of `stubbed` that have left their mark in the folder.
Units stubsMarked(const Units &stubbed, const StubPlans &plans, const fs::path &marks);

/// Those of `stubbed` that define one of these symbols as anything but a strong function.
Units stubsLacking(const Strings &undefined, const Units &stubbed, const StubPlans &plans);

/// Without those that a trial has missed, and those whose data they use. A run shows only the first call of a stub,
/// so what they may call goes too, down to `callDepth`.
Units stubsLeft(Units stubbed, const Units &missed, const StubPlans &plans, size_t callDepth);

/// Takes stubs away until a trial calls none. Each round costs a run, and each wrong guess costs compilations.
class StubSearch {
public:
  /// Given how long the search has taken. In the end no stub is left.
  Units next(Units stubbed, const Units &missed, const StubPlans &plans, Seconds spent);

private:
  size_t rounds = 0;
  size_t lateRounds = 0;
};

} // namespace wrongcode
