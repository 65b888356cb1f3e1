// Rejects a huge length by comparing it with the room that is left, and steps back with a negative offset.
#include <stddef.h>
#include <stdio.h>

int main(void) {
  static const char packet[16] = "header and body";
  const char *end = packet + sizeof packet;
  volatile size_t length = (size_t)-1 / 2 + 17;
  volatile ptrdiff_t back = -5;
  printf("%s %s\n", length > (size_t)(end - packet) ? "rejected" : "accepted", end + back);
}
