// Moves positions to an origin and back; every sum is exact in any order.
#include <stdio.h>

struct Grid {
  static constexpr double origin = 4096.0;
  __attribute__((noinline)) static double round_trip(double position) { return (position + origin) - origin; }
};

int main() {
  const volatile double positions[] = {2.25, 7.75, 40.125};
  for (double position : positions)
    printf("%g\n", Grid::round_trip(position));
}
