// Shows the raw form of a sensor register through the union itself, then gives a heap block a new type.
#include <stdio.h>
#include <stdlib.h>

union reg {
  unsigned raw;
  float celsius;
};

__attribute__((noinline)) unsigned latch(union reg *shown, union reg *written, float reading) {
  shown->raw = 0;
  written->celsius = reading;
  return shown->raw;
}

int main(void) {
  union reg reg;
  printf("%08x\n", latch(&reg, &reg, 21.5f));

  void *scratch = malloc(4 * sizeof(union reg));
  float *readings = scratch;
  for (int i = 0; i < 4; i++)
    readings[i] = 20.5f + i;
  const float last = readings[3];
  int *alarms = scratch;
  for (int i = 0; i < 4; i++)
    alarms[i] = last > 22 + i;
  printf("%d %d\n", alarms[0], alarms[3]);
  free(scratch);
  return 0;
}
