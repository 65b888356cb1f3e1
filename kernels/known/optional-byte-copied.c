// Copies zero bytes or one byte over a zero. The strlen pass takes the copy to
// leave the zero in place.
#include <string.h>
__attribute__((noinline)) int peek(const char *next, const char *end) {
  char ahead = '\0';
  size_t count = next < end;
  memcpy(&ahead, next, count);
  return ahead;
}
const char *volatile text = "go";
int main(void) {
  const char *s = text;
  return peek(s + 1, s + 2) != 'o' || peek(s + 2, s + 2) != 0;
}
