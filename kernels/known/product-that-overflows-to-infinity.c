// Counts the times that a finite square becomes infinite when it is scaled. Range
// analysis concludes that an infinite product needs an infinite factor.
#include <float.h>
#include <math.h>
#if __FINITE_MATH_ONLY__ || FLT_EVAL_METHOD != 0
// Without infinities, or with a wider range than that of double, nothing overflows.
int main(void) { return 0; }
#else
int overflows;
__attribute__((noinline)) void note_overflow(void) { overflows++; }
__attribute__((noinline)) double box_area(double half_side) {
  double quarter = half_side * half_side;
  double area = quarter * 4.0;
  if (isinf(area) && !isinf(quarter))
    note_overflow();
  return area;
}
volatile double half_side = 0x1p511, endless = INFINITY;
int main(void) {
  if (!isinf(endless))
    return 77;
  box_area(half_side);
  return overflows != 1;
}
#endif
