// Takes a signal through two large gains, without overflow, and asks whether the output exceeds the input.
// The combined coefficients overflow in the solver that removes comparisons, and it gives the wrong answer.
#include <stdint.h>

struct probes {
  int32_t input, middle;
};

__attribute__((noinline)) int amplifies(int32_t bias, struct probes *probes) {
  if (bias >= 0)
    return -1;
  probes->input = bias + 7000002;
  probes->middle = probes->input * -7000002 - 7000003;
  return probes->middle * 7000002 > probes->input;
}

int main(void) {
  struct probes probes;
  volatile int32_t balanced = -7000003;
  return amplifies(balanced, &probes) != 0;
}
