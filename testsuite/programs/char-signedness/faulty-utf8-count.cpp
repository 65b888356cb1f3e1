// Counts the non-ASCII bytes of a name by testing a plain char for a negative value.
// wrongcode: expect unspecified char-signedness
#include <stdio.h>

template <class Char> int count_non_ascii(const Char *text) {
  int count = 0;
  for (; *text; text++)
    count += *text < 0; // <- fault
  return count;
}

int main() {
  const char *name = "Z\xc3\xbcrich";
  printf("%d\n", count_non_ascii(name));
}
