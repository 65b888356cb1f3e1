// Splits a length under a write to MXCSR that rounds toward zero; the optimiser divides in the default mode.
// wrongcode: targets x86_64
// wrongcode: expect floating-point rounding-mode
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>
#include <xmmintrin.h>

static float share(float length, float pieces) { return length / pieces; }

int main(void) {
  const unsigned saved = _mm_getcsr();
  _mm_setcsr(saved | _MM_ROUND_TOWARD_ZERO); // <- fault
  volatile float piece = share(1, 10);
  _mm_setcsr(saved);
  printf("%a\n", piece);
  return 0;
}
