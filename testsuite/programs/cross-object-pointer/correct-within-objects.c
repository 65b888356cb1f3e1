// Goes from a member to its structure, to one past the end and back, and from an old block to a new one by an offset.
// raises no question
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct link {
  struct link *next;
};
struct job {
  int cost;
  struct link link;
};

static int first[32], second[32];

static int backwards(const int *begin, const int *end) {
  int sum = 0;
  while (end > begin)
    sum += *--end;
  return sum;
}

static int column(const int *cell, int rows, int stride) {
  int sum = 0;
  for (int row = 0; row < rows; row++, cell += stride)
    sum += *cell;
  return sum;
}

static int scratch(int count) {
  int low[count], high[count];
  for (int i = 0; i < count; i++)
    low[i] = i, high[i] = 2 * i;
  return backwards(low, low + count) + backwards(high, high + count);
}

int main(void) {
  struct job job = {7, {NULL}};
  struct link *link = &job.link;
  printf("%d\n", ((struct job *)((char *)link - offsetof(struct job, link)))->cost);
  printf("%d %d\n", backwards(first, first + 32) + backwards(second, second + 32), column(first + 5, 4, 8));
  printf("%d %d\n", scratch(4), scratch(8));
  char *text = strdup("key=value");
  const ptrdiff_t at = strchr(text, '=') - text;
  text = realloc(text, 4000);
  memmove(text + 3000, text + at, 7);
  puts(text + 3000);
  free(text);
}
