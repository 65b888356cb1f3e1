// Declares a variable-length array for the gaps between posts, of which one post has none.
// wrongcode: expect undefined-behavior invalid-array-bound
#include <stdio.h>

static size_t bytes_for_gaps(int posts) {
  int gaps[posts - 1]; // <- fault
  return sizeof gaps;
}

int main(void) { printf("%zu %zu\n", bytes_for_gaps(3), bytes_for_gaps(1)); }
