// Cuts a label to fit its buffer, whose size __builtin_object_size knows only when optimising.
// wrongcode: expect unspecified build-dependent
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

static inline void write_label(char *buffer, const char *text) {
  size_t room = __builtin_object_size(buffer, 0); // <- fault
  if (room == (size_t)-1)
    room = 4;
  snprintf(buffer, room, "%s", text);
}

int main(void) {
  char label[16];
  write_label(label, "fragile");
  puts(label);
  return 0;
}
