// Rejects a huge length by testing whether the end pointer has wrapped, which it may not do.
// wrongcode: expect undefined-behavior pointer-overflow
// diverges with: --cc clang-19 --flags=-O2
#include <stdio.h>

__attribute__((noinline)) int wraps(const char *start, size_t length) {
  return start + length < start; // <- fault
}

int main(void) {
  static const char packet[16];
  volatile size_t length = (size_t)-1 / 2 + 17;
  puts(wraps(packet, length) ? "rejected" : "accepted");
}
