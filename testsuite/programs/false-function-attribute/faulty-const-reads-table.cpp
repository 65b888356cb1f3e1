// Prices a parcel before and after a change of tariff; the `const` function reads through its reference.
// wrongcode: expect undefined-behavior false-function-attribute
// diverges with: --cc clang-19 --flags=-O2
#include <stdio.h>

struct Tariff {
  int base, per_kilo;
};

[[gnu::const, gnu::noinline]] int postage(const Tariff &tariff, int kilos) {
  return tariff.base + tariff.per_kilo * kilos; // <- fault
}

Tariff tariff = {300, 45};

int main() {
  const int before = postage(tariff, 4);
  tariff.per_kilo = 60;
  const int after = postage(tariff, 4);
  printf("%d %d\n", before, after);
}
