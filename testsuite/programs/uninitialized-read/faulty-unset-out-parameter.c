// Converts lengths to millimetres; for an unknown unit the helper leaves the factor unset.
// wrongcode: expect undefined-behavior uninitialized-read
// diverges with: --cc clang-19 --flags=-O2
#include <stdio.h>

static void look_up(char unit, int *factor) {
  if (unit == 'm')
    *factor = 1000;
}

__attribute__((noinline)) int millimetres(int length, char unit) {
  int factor;
  look_up(unit, &factor);
  return length * factor; // <- fault
}

__attribute__((noinline)) int perimeter(int width, int height) {
  volatile int sides[4] = {width, height, width, height};
  return sides[0] + sides[1] + sides[2] + sides[3];
}

int main(void) {
  volatile char unit = 'y';
  const int around = perimeter(3, 4);
  printf("%d\n", millimetres(around, unit));
  return 0;
}
