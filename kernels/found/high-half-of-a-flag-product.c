// Sums the high halves of products whose one factor is 0 or 1. Under -Os -march=x86-64-v4 the loop loses its body,
// and the sum comes from a register that was never set.
//
// wrongcode: targets x86_64
// wrongcode: expect miscompile on clang-22 clang-23
#include <stdio.h>

short terms[8], result;

__attribute__((noinline)) void sum(int selector, double unused) {
  short total = 0;
  for (int k = 0; k < 8; k++)
    total = total + ((long)(selector < 0) * terms[k] >> 32);
  result = total;
}

int main(void) {
  void (*volatile call)(int, double) = sum;
  call(1, 0.1); // so that the register is not zero by luck
  printf("%d\n", result);
}
