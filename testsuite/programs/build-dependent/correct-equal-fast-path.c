// Counts batches; it asks how it was built, but every path gives the same answer.
#include <stdio.h>

static inline unsigned batches(unsigned items, unsigned batch) {
#ifdef __OPTIMIZE__
  if (__builtin_constant_p(batch) && batch == 64)
    return (items + 63) >> 6;
#endif
  return (items + batch - 1) / batch;
}

int main(void) {
  volatile unsigned items = 1000;
  printf("%u batches\n", batches(items, 64));
  return 0;
}
