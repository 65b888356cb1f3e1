// Splits minutes into blocks; it assumes that an offset is never negative, and one is.
// wrongcode: expect undefined-behavior false-assumption
// diverges with: --cc clang-19 --flags=-O2
#include <stdio.h>

#ifdef __clang__
#define ASSUME(condition) __builtin_assume(condition)
#else
#define ASSUME(condition) ((condition) ? void() : __builtin_unreachable())
#endif

template <int Block> __attribute__((noinline)) int minutes_into_block(int offset) {
  ASSUME(offset >= 0); // <- fault
  return offset % Block;
}

int main() {
  const volatile int offsets[] = {330, 45, -210};
  for (int offset : offsets)
    printf("%d\n", minutes_into_block<16>(offset));
}
