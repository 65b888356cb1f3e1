// Expands a back-reference of a compressed text under ivdep, though the copy reads its own output.
// wrongcode: expect undefined-behavior false-simd-assertion
// diverges with: --cc gcc-12 --flags=-O3
#include <stdio.h>

#define INDEPENDENT _Pragma("GCC ivdep")

__attribute__((noinline)) void expand(char *out, const char *earlier, int length) {
  INDEPENDENT
  for (int i = 0; i < length; i++)
    out[i] = earlier[i] ^ ' '; // <- fault
}

int main(void) {
  char text[64] = "abc";
  volatile int distance = 3, length = 48;
  expand(text + 3, text + 3 - distance, length);
  for (int i = 0; i < 51; i++)
    putchar(text[i] > ' ' ? text[i] : '.');
  putchar('\n');
  return 0;
}
