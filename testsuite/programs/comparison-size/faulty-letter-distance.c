// Takes what strcmp returns for the distance between two letters; only its sign is specified.
// wrongcode: expect unspecified comparison-size
// diverges with: --cc clang-19 --flags=-O2
#include <stdio.h>
#include <string.h>

int main(void) {
  char first[] = "c", last[] = "x";
  printf("%d letters apart\n", strcmp(last, first)); // <- fault
  return 0;
}
