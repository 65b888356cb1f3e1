// Frees a buffer on the error path and clears the pointer, so that the second call frees nothing.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  volatile int failed = 1;
  char *buffer = malloc(32);
  if (failed) {
    free(buffer);
    buffer = NULL;
  }
  free(buffer);
  puts("released");
}
