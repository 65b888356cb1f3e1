// Adds tax with a lambda that captured a parameter by reference, and is called after its maker returned.
// wrongcode: expect undefined-behavior dangling-pointer
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

static auto make_taxer(int percent) {
  return [&](int net) {
    return net + net * percent / 100; // <- fault
  };
}

int main() {
  volatile int standard = 20, reduced = 5;
  const auto full = make_taxer(standard);
  const auto low = make_taxer(reduced);
  const int wine = full(1000);
  const int bread = low(200);
  printf("%d %d\n", wine, bread);
}
