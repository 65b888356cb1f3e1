// Treats a parameter as optional, though `[static 1]` promises that it is not null.
// wrongcode: expect undefined-behavior null-check-removed
// diverges with: --cc clang-19 --flags=-O2
#include <stdio.h>

__attribute__((noinline)) int is_given(const char option[static 1]) { return option != NULL; } // <- fault

int main(void) {
  const char *volatile absent = NULL;
  printf("%d\n", is_given(absent));
  return 0;
}
