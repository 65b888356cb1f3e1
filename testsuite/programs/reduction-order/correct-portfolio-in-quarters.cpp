// Values a portfolio with a simd reduction; the terms are small multiples of 1/4, so any order is exact.
// wrongcode: flags -fopenmp-simd
#include <stdio.h>

template <class Real> __attribute__((noinline)) Real total_value(const Real *values, int count) {
  Real total = 0;
#pragma omp simd reduction(+ : total)
  for (int i = 0; i < count; i++)
    total += values[i];
  return total;
}

int main() {
  float holdings[500];
  for (int i = 0; i < 500; i++)
    holdings[i] = static_cast<float>(i * 37 % 101) / 4;
  printf("%.9g\n", total_value(holdings, 500));
}
