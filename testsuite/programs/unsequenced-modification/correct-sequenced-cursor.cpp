// Decodes a record; each expression advances the cursor twice, under an operator that C++17 sequences.
#include <stdio.h>

#define NEXT (record[at++])

struct Pair {
  int high, low;
};

int main() {
  static const unsigned char record[] = {0x12, 0x34, 1, 2, 0, 9, 3, 4, 5, 6};
  int at = 0;
  const Pair port = {NEXT, NEXT};
  const bool both = NEXT && NEXT;
  const int chosen = NEXT ? -1 : NEXT;
  const int shifted = NEXT << NEXT;
  const int last = (at++, NEXT);
  printf("%02x%02x %d %d %d %d\n", port.high, port.low, both, chosen, shifted, last);
}
