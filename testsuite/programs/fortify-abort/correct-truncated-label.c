// Tells snprintf the real size of a label, for a text that does not fit.
// agrees with: --cc gcc-12 --flags="-O2 -D_FORTIFY_SOURCE=2"
#include <stdio.h>

int main(void) {
  volatile size_t room = 16;
  char label[16];
  snprintf(label, room, "shelf %d of the cellar", 7);
  puts(label);
}
