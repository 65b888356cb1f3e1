#pragma once

#include "wrongcode-clang/instrumenter.h"

namespace wrongcode {

/// Turns a procedure's markers into hooks, and reports each of its accesses and calls to the monitor.
void traceFortran(Instrumenter &code, const std::vector<HookSite> &markedSites);

} // namespace wrongcode
