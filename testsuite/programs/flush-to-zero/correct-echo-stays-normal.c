// Halves an echo down to the least normal float, and no further.
// agrees with: --cc gcc-12 --flags="-O2 -ffast-math"
#include <stdio.h>

int main(void) {
  volatile float echo = 1;
  for (int bounce = 0; bounce < 126; bounce++)
    echo = echo * 0.5f;
  printf("%g\n", echo);
}
