// Adds zero to temperatures, one of them -0; the results are only compared, so its sign cannot show.
#include <stdio.h>
#include <stdlib.h>

template <class Real> __attribute__((noinline)) Real for_display(Real degrees) { return degrees + Real(0); }

int main() {
  const char *const readings[] = {"3.5", "-0.0", "-2"};
  for (const char *reading : readings)
    puts(for_display(strtod(reading, nullptr)) < 0 ? "frost" : "mild");
}
