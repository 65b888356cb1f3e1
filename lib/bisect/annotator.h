// Tests a pragma or an attribute on a copy of the kernel.
#pragma once

#include "bisect/context.h"
#include "compare/results.h"
#include "kernel/location.h"
#include "localize/outline.h"
#include "triage/check_context.h"

namespace wrongcode {

/// Knows the kernel's functions and loops, and builds copies of it with lines put in front of one.
class Annotator {
public:
  /// `step` is the build step that matters: one source, or the link for all.
  Annotator(BisectContext &context, const CheckContext &program, size_t step);

  /// These give null where the helper could not read the source, or it is not the user's.
  [[nodiscard]] const Definition *withSymbol(std::string_view symbol) const;
  [[nodiscard]] const Definition *around(const Location &location) const;
  [[nodiscard]] const InsertionPoint *loopAt(const Location &location) const;

  /// Whether the copy is wrong without the lines and right with them.
  bool isFixedBy(const InsertionPoint &point, const std::string &lines, const BuildConfig &config);

private:
  BisectContext &context;
  Outlines outlines;
  std::vector<const SourceOutline *> units;
};

} // namespace wrongcode
