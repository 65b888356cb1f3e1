// Compares floating-point values.
#pragma once

#include "kernel/options.h"

namespace wrongcode {

enum class Precision : uint8_t { Half, Single, Double };

double fromBits(uint64_t bits, Precision precision);

/// How many values of that precision lie between two numbers.
double ulpsBetween(double a, double b, Precision precision);

/// Keeps track of the floating-point values that differ.
struct Distance {
  double largestUlps = 0;
  bool hasNan = false;       ///< A NaN or an infinity on one side only.
  bool hasOtherKind = false; ///< Something differs that is not a floating-point value.

  /// Whether two values that are not the same bit for bit count as equal. Records them if not.
  bool tolerates(double expected, double actual, Precision precision, const Tolerance &tolerance);
};

/// Whether two lines of text are equal, but for the spelling of NaNs and numbers within the tolerance.
bool linesAgree(std::string_view expected, std::string_view actual, const Tolerance &tolerance,
                Distance &distance);

} // namespace wrongcode
