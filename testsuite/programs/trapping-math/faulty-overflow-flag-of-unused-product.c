// Multiplies only to see whether that overflows; the compiler drops a product that nothing uses.
// wrongcode: expect floating-point trapping-math
// diverges with: --cc gcc-12 --flags=-O2
#include <fenv.h>
#include <stdio.h>

__attribute__((noinline)) int area_overflows(double width, double height) {
  feclearexcept(FE_ALL_EXCEPT);
  const double area = width * height; // <- fault
  (void)area;
  return fetestexcept(FE_OVERFLOW) != 0;
}

int main(void) {
  volatile double side = 1e200;
  puts(area_overflows(side, side) ? "too large" : "fits");
}
