// Snaps positions to a grid by adding and subtracting a large constant, which reassociation cancels.
// wrongcode: expect floating-point fast-math-reassociation
// diverges with: --cc gcc-12 --flags="-O2 -ffast-math"
#include <stdio.h>

struct Grid {
  static constexpr double magic = 6755399441055744.0;
  __attribute__((noinline)) static double snap(double position) {
    return (position + magic) - magic; // <- fault
  }
};

int main() {
  const volatile double positions[] = {2.25, 7.75, 40.125};
  for (double position : positions)
    printf("%g\n", Grid::snap(position));
}
