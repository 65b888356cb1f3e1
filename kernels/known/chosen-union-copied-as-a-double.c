// Copies one of two unions, which holds an integer. The copy goes through an x87 register as a double, and that
// sets a bit of any integer that looks like a signalling NaN.
#include <stdint.h>

union cell {
  double real;
  uint64_t whole;
};

__attribute__((noinline)) void choose(union cell *out, const union cell *a, const union cell *b, int second) {
  union cell chosen = second ? *b : *a;
  *out = chosen;
}

int main(void) {
  volatile uint64_t handle = 0x7ff0000000000123;
  volatile int second = 0;
  union cell a = {.whole = handle}, b = {.whole = 0}, out;
  choose(&out, &a, &b, second);
  return out.whole != 0x7ff0000000000123;
}
