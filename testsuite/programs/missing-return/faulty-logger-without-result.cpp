// A function that is declared to return a status flows off its end, which C++ forbids even if nobody looks.
// wrongcode: expect undefined-behavior missing-return
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

int log_steps(int count) { // <- fault
  for (int step = 0; step < count; step++)
    printf("step %d\n", step);
}

int main() {
  volatile int count = 3;
  log_steps(count);
  puts("done");
}
