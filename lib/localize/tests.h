// Narrows a project's divergence to one of its tests.
#pragma once

#include "compare/divergence.h"

namespace wrongcode {

/// Only this test's result counts from now on. It runs alone, if it still goes wrong then.
Divergence narrowToTest(Session &session, const Divergence &whole, const TestId &test);

/// To the first of those that differ, or to the first of them that `wanted` names.
Divergence narrowToOneTest(Session &session, const Divergence &whole, const Strings &wanted = {});

Strings namesOf(const std::vector<TestId> &tests);

} // namespace wrongcode
