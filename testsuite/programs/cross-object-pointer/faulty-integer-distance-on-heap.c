// Computes the distance between two blocks in integers, which does not make the step from one to the other valid.
// wrongcode: expect undefined-behavior cross-object-pointer
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  char *old = calloc(32, 1), *fresh = calloc(64, 1);
  char *cursor = old + 5;
  cursor += (intptr_t)fresh - (intptr_t)old; // <- fault
  *cursor = 'x';
  printf("%d\n", fresh[5]);
}
