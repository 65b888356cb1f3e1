// Divides two faint signals; the square of the divisor underflows in the textbook formula.
// wrongcode: expect floating-point complex-limited-range
// diverges with: --cc gcc-12 --flags="-O2 -ffast-math"
#include <complex>
#include <cstdio>

__attribute__((noinline)) std::complex<double> gain(std::complex<double> out, std::complex<double> in) {
  return out / in; // <- fault
}

int main() {
  volatile double faint = 1e-170;
  const std::complex<double> ratio = gain({6 * faint, 2 * faint}, {faint, faint});
  std::printf("%.3f %.3f\n", ratio.real(), ratio.imag());
}
