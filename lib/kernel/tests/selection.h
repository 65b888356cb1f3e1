// Narrows a project's run to one test.
#pragma once

#include "execute/plan.h"

namespace wrongcode {

/// What makes a run command leave out the other tests, as far as their runners allow.
struct TestSelection {
  Args arguments{};
  Args environment{};
  Args pytestOptions{};
};

TestSelection selectionOf(const TestId &test, const Args &run);

/// The outcome as though the run were only this test, and ended as that does.
Outcome outcomeOfTest(Outcome outcome, const TestId &test);

/// Whether running the one runs the other: pytest's cases of one function go together.
bool isSameTest(const TestId &one, const TestId &other);

} // namespace wrongcode
