// Mixes samples with MMX, and then computes in long double.
// wrongcode: expect undefined-behavior missing-emms
// wrongcode: targets x86_64
#include <mmintrin.h>
#include <stdio.h>

int main(void) {
  volatile short sample = 300;
  const int mixed = _mm_cvtsi64_si32(_mm_adds_pi16(_mm_set1_pi16(sample), _mm_set1_pi16(20))); // <- fault
  printf("%Lg\n", (short)mixed / 2.0L);
}
