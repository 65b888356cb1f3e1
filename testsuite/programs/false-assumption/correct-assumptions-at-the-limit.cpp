// Splits minutes into blocks, under assumptions that hold with nothing to spare.
#include <stdio.h>

#ifdef __clang__
#define ASSUME(condition) __builtin_assume(condition)
#else
#define ASSUME(condition) ((condition) ? void() : __builtin_unreachable())
#endif

template <int Block> __attribute__((noinline)) int minutes_into_block(int offset) {
  ASSUME(offset >= 0);
  if (offset > 1439)
    __builtin_unreachable();
  return offset % Block;
}

int main() {
  const volatile int offsets[] = {0, 45, 1439};
  for (int offset : offsets)
    printf("%d\n", minutes_into_block<16>(offset));
}
