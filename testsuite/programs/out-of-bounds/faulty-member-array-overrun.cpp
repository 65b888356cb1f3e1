// Looks for a flood in a week of rainfall; the loop reads one day too many, into the next member.
// wrongcode: expect undefined-behavior out-of-bounds
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

template <int Days> struct Gauge {
  int rain[Days];
  int station;

  __attribute__((noinline)) bool any_above(int limit) const {
    for (int day = 0; day <= Days; day++)
      if (rain[day] > limit) // <- fault
        return true;
    return false;
  }
};

int main() {
  const Gauge<7> gauge = {{0, 4, 12, 0, 0, 7, 1}, 3};
  volatile int limit = 50;
  printf("flood: %d\n", gauge.any_above(limit));
}
