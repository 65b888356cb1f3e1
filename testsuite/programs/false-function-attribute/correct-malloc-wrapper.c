// A function that is declared malloc returns fresh memory, which once held pointers.
// raises no question
#include <stdio.h>
#include <stdlib.h>

__attribute__((malloc)) void *allocate(size_t size) {
  void *block = malloc(size);
  if (!block)
    abort();
  return block;
}

int main(void) {
  int events = 0;
  for (int i = 0; i < 2; i++) {
    int **slots = allocate(4 * sizeof *slots);
    slots[3] = &events;
    ++*slots[3];
    free(slots);
  }
  printf("%d\n", events);
}
