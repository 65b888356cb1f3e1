// Looks for a wet day from the end of the week; it forms the pointer past the array, but never reads there.
#include <stdio.h>

template <int Days> struct Gauge {
  int rain[Days];
  int station;

  __attribute__((noinline)) bool any_above(int limit) const {
    for (const int *end = rain + Days; end != rain; end--)
      if (end[-1] > limit)
        return true;
    return false;
  }
};

int main() {
  const Gauge<7> gauge = {{0, 4, 12, 0, 0, 7, 1}, 3};
  printf("flood: %d, wet: %d\n", gauge.any_above(50), gauge.any_above(10));
}
