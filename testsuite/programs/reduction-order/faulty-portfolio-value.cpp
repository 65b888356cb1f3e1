// Values a portfolio with a simd reduction, which may add the inexact terms in any order.
// wrongcode: flags -fopenmp-simd
// wrongcode: expect floating-point reduction-order
// diverges with: --cc clang-19 --flags=-O2
#include <cstdio>
#include <vector>

template <class Real> __attribute__((noinline)) Real total_value(const std::vector<Real> &holdings) {
  const Real *values = holdings.data();
  const int count = static_cast<int>(holdings.size());
  Real total = 0;
#pragma omp simd reduction(+ : total)
  for (int i = 0; i < count; i++)
    total += values[i]; // <- fault
  return total;
}

int main() {
  std::vector<float> holdings;
  for (int i = 0; i < 500; i++)
    holdings.push_back(static_cast<float>(i * 37 % 101) / 7);
  std::printf("%.9g\n", total_value(holdings));
}
