// Mixes samples with MMX, and empties its registers before it computes in long double.
// raises no question
// wrongcode: targets x86_64
#include <mmintrin.h>
#include <stdio.h>

int main(void) {
  volatile short sample = 300;
  const int mixed = _mm_cvtsi64_si32(_mm_adds_pi16(_mm_set1_pi16(sample), _mm_set1_pi16(20)));
  _mm_empty();
  printf("%Lg\n", (short)mixed / 2.0L);
}
