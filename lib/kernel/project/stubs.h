// Stubs take the place of the sources whose code a test does not run, so that no trial compiles those.
#pragma once

#include "kernel/project/project.h"

namespace wrongcode {

/// The object for one unit, made from that of lib/runtime/project_stub.c.
std::string stubFor(const std::string &unit, const ObjectSymbols &symbols, const std::string &blank);

/// Those of `stubbed` that have left their mark in the folder.
Units stubsCalled(const Units &stubbed, const fs::path &marks);

/// Those of `stubbed` that define one of these symbols, and whose stubs do not.
Units stubsLacking(const Strings &undefined, const Units &stubbed, const SymbolsByUnit &symbols);

/// Without those that a trial has missed, and those whose data they use. A run shows only the first call of a stub,
/// so the more `rounds` there have been, the more of what they may call goes too. In the end none is left.
Units stubsLeft(Units stubbed, const Units &missed, const SymbolsByUnit &symbols, size_t rounds);

} // namespace wrongcode
