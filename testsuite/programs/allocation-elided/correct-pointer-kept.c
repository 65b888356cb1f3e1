// Keeps the result of a huge allocation in a volatile variable.
// agrees with: --cc clang-19 --flags=-O2
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  void *volatile block = calloc(1ul << 58, 2);
  puts(block ? "granted" : "refused");
  free(block);
}
