/* Prints the features of the CPU that it finds itself on, real or emulated, each with the macro that a
   compiler defines when it may use that feature. */
#include <stdio.h>

static void feature(const char *name, const char *macro, int present) {
  printf("feature %s %s %d\n", name, macro, present != 0);
}

#define WRONGCODE_PROBE
#include WRONGCODE_TARGET

int main(void) {
  probe();
  puts("probe done");
  return 0;
}
