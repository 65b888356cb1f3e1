// Multiplies complex numbers by 0.1 + i. Each product 0.1 * re rounds to im, so the real parts become zero.
// The vectoriser fuses the multiplication and the subtraction although contraction is off.
#include <float.h>

double points[8] = {10, 1, 30, 3, 70, 7, 90, 9};
volatile double tenth = 0.1;
volatile int count = 4;

__attribute__((noinline)) void twist(double *z, int pairs, double k) {
  for (int p = 0; p < pairs; p++) {
    double re = z[2 * p], im = z[2 * p + 1];
    z[2 * p] = k * re - im;
    z[2 * p + 1] = k * im + re;
  }
}

int main(void) {
  twist(points, count, tenth);
  if (points[0] == 0 && points[2] == 0 && points[4] == 0 && points[6] == 0)
    return 0;
#if defined __FAST_MATH__ || defined __ASSOCIATIVE_MATH__ || FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD < 0
  return 77; // the products need not be rounded to double
#else
  return 1;
#endif
}
