// Tests an integer divisor first, and divides a double by zero, which IEEE 754 defines.
#include <stdio.h>

int main(void) {
  volatile int sum = 12, count = 0;
  printf("%d %g\n", count == 0 ? 0 : sum / count, (double)sum / count);
}
