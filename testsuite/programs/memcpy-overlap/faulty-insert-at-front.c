// Makes room at the front of a queue by copying it onto itself with memcpy.
// wrongcode: expect undefined-behavior memcpy-overlap
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>
#include <string.h>

int queue[16];

__attribute__((noinline)) void insert_at_front(int *items, int item) {
  memcpy(items + 1, items, 15 * sizeof *items); // <- fault
  items[0] = item;
}

int main(void) {
  for (int i = 1; i <= 16; i++)
    insert_at_front(queue, i);
  for (int i = 0; i < 16; i++)
    printf("%d\n", queue[i]);
}
