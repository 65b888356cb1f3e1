#include <stdio.h>
#include <stdlib.h>
unsigned long series[64];
volatile int groups = 16;
__attribute__((noinline)) void extend(unsigned long *v, int count) {
  for (int g = 0; g < count; g++)
    for (int i = 0; i < 3; i++)
      v[g * 3 + i + 4] = v[g * 3 + i] + 7;
}
int main(void) {
  extend(series, groups);
  for (int i = 0; i < 52; i++) printf("%lu\n", series[i]);
}
