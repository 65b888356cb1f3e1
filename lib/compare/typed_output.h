// Reads and compares the outputs that kernel.h prints.
#pragma once

#include "compare/numbers.h"

namespace wrongcode {

/// A line that <wrongcode/kernel.h> wrote: `[wrongcode] NAME TYPE [size=N] [TOLERANCE] = VALUE...`.
struct TypedOutput {
  std::string_view header; ///< All before the values, with any text that the kernel left on the line.
  std::string_view name;
  std::string_view type;
  std::optional<size_t> size;
  Tolerance tolerance;
  std::string_view values;

  [[nodiscard]] std::optional<Precision> precision() const;

  /// A value of this output as a number, if the type is a floating-point one.
  [[nodiscard]] std::optional<double> number(std::string_view value) const;
  [[nodiscard]] std::string readable(std::string_view value) const;
};

std::optional<TypedOutput> parseTypedOutput(std::string_view line);

} // namespace wrongcode
