// Prices parcels; the `const` function reads only a constant table and its own locals.
#include <stdio.h>

static const int per_kilo[] = {45, 60, 95};

static void add_to(int &total, int amount) { total += amount; }

[[gnu::const, gnu::noinline]] int postage(int zone, int kilos) {
  int total = 300;
  add_to(total, per_kilo[zone] * kilos);
  return total;
}

int main() {
  for (int zone = 0; zone < 3; zone++)
    printf("%d %d\n", postage(zone, 4), postage(zone, 4));
}
