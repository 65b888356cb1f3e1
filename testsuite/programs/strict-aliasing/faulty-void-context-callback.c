// Counts sold tickets in a callback, which takes the `long` behind its void pointer for a `long long`.
// wrongcode: expect undefined-behavior strict-aliasing
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

#define CONTEXT(type, pointer) (*(type *)(pointer))

static void on_sale(void *context, int seats) {
  CONTEXT(long long, context) = seats; // <- fault
}

__attribute__((noinline)) long sell(long *sold, void *context, int seats) {
  *sold = 0;
  on_sale(context, seats);
  return *sold;
}

int main(void) {
  long sold;
  void *volatile context = &sold;
  printf("%ld seats\n", sell(&sold, context, 4));
  return 0;
}
