// What the reducer calls from copies of a kernel, to learn what a run does. Each answer is one line on
// standard error.
#include <stdio.h>

enum { MOST_PROBES = 1 << 20, MOST_VALUES = 100000 };

void wrongcode_reached(unsigned probe) {
  static char seen[MOST_PROBES];
  if (probe >= MOST_PROBES || !seen[probe])
    fprintf(stderr, "\nwrongcode-reached %u\n", probe);
  if (probe < MOST_PROBES)
    seen[probe] = 1;
}

static unsigned values;

void wrongcode_integer(unsigned long long value) {
  if (values++ < MOST_VALUES)
    fprintf(stderr, "\nwrongcode-value %llu\n", value);
}

void wrongcode_floating(double value) {
  if (values++ < MOST_VALUES)
    fprintf(stderr, "\nwrongcode-value %.17g\n", value);
}
