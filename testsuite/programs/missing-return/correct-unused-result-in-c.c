// A function flows off its end, which C allows while the caller does not use the result.
#include <stdio.h>

int log_steps(int count) {
  for (int step = 0; step < count; step++)
    printf("step %d\n", step);
}

int main(void) {
  volatile int count = 3;
  log_steps(count);
  puts("done");
}
