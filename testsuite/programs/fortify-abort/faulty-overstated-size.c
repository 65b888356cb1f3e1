// Tells snprintf that a label has more room than it has. The text fits, so only a fortified build objects.
// wrongcode: expect undefined-behavior fortify-abort
// diverges with: --cc gcc-12 --flags="-O2 -D_FORTIFY_SOURCE=2"
#include <stdio.h>

int main(void) {
  volatile size_t room = 64;
  char label[16];
  snprintf(label, room, "shelf %d", 7); // <- fault
  puts(label);
}
