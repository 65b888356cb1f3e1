// Splits a length after a write to MXCSR that clears the exception flags and keeps the rounding mode.
// wrongcode: targets x86_64
#include <stdio.h>
#include <xmmintrin.h>

static float share(float length, float pieces) { return length / pieces; }

int main(void) {
  const unsigned saved = _mm_getcsr();
  _mm_setcsr(saved & ~_MM_EXCEPT_MASK);
  volatile float piece = share(1, 10);
  _mm_setcsr(saved);
  printf("%a\n", piece);
  return 0;
}
