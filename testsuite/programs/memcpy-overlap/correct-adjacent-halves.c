// Copies one half of a queue onto the other, which it touches, and moves overlapping parts with memmove.
#include <stdio.h>
#include <string.h>

int queue[16] = {1, 2, 3, 4, 5, 6, 7, 8};

int main(void) {
  volatile size_t half = 8;
  memcpy(queue + half, queue, half * sizeof *queue);
  memmove(queue + 1, queue, (2 * half - 1) * sizeof *queue);
  for (int i = 0; i < 16; i++)
    printf("%d\n", queue[i]);
}
