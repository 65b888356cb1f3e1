// Expands back-references under ivdep; each copy ends just before its own output starts.
#include <stdio.h>

#define INDEPENDENT _Pragma("GCC ivdep")

__attribute__((noinline)) void expand(char *out, const char *earlier, int length) {
  INDEPENDENT
  for (int i = 0; i < length; i++)
    out[i] = earlier[i] ^ ' ';
}

int main(void) {
  char text[64] = "abc";
  for (int length = 3; length <= 24; length *= 2)
    expand(text + length, text, length);
  puts(text);
  return 0;
}
