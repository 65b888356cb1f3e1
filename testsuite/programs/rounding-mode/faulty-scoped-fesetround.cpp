// Rounds a dose upward under a guard that calls fesetround; the optimiser divides in the default mode.
// wrongcode: expect floating-point rounding-mode
// diverges with: --cc clang-19 --flags=-O2
#include <fenv.h>
#include <stdio.h>

struct RoundingScope {
  explicit RoundingScope(int mode) {
    fesetround(mode); // <- fault
  }
  ~RoundingScope() { fesetround(FE_TONEAREST); }
};

static double dose_at_most(double total, double days) {
  const RoundingScope scope(FE_UPWARD);
  return total / days;
}

int main() { printf("%a\n", dose_at_most(1, 3)); }
