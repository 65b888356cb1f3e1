// Counts the non-ASCII bytes of a name held in plain chars, in ways that do not depend on their sign.
#include <stdio.h>

template <class Char> int count_non_ascii(const Char *text) {
  int count = 0;
  for (; *text; text++)
    count += (*text & 0x80) != 0;
  return count;
}

int main() {
  const char *name = "Z\xc3\xbcrich";
  printf("%d %d %d\n", count_non_ascii(name), static_cast<unsigned char>(name[1]), name[1] == '\xc3');
}
