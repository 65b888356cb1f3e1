// Declares a variable-length array for the gaps between posts, once it is known that there is one.
#include <stdio.h>

static size_t bytes_for_gaps(int posts) {
  if (posts < 2)
    return 0;
  int gaps[posts - 1];
  return sizeof gaps;
}

int main(void) { printf("%zu %zu\n", bytes_for_gaps(2), bytes_for_gaps(1)); }
