// Raises a quota through a helper that casts const away, though the local was defined const.
// wrongcode: expect undefined-behavior const-modification
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

__attribute__((noinline)) void raise_by(const int *limit, int extra) {
  *(int *)limit += extra; // <- fault
}

int main(void) {
  const int quota = 100;
  raise_by(&quota, 25);
  const int *shown = &quota;
  printf("%d %d\n", quota, *shown);
  return 0;
}
