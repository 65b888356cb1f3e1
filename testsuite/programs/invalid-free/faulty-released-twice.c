// Frees a buffer on the error path and again at the end; the optimiser removes the allocation altogether.
// wrongcode: expect undefined-behavior invalid-free
// diverges with: --cc clang-19 --flags=-O2
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  volatile int failed = 1;
  char *buffer = malloc(32);
  if (failed)
    free(buffer);
  free(buffer); // <- fault
  puts("released");
}
