// Copies a flag byte of a packet into a bool, though the sender uses any value but 0 for true.
// wrongcode: expect undefined-behavior invalid-bool
// diverges with: --cc clang-19 --flags=-O2
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

bool urgent;

__attribute__((noinline)) int urgent_packets(void) {
  return urgent; // <- fault
}

int main(void) {
  volatile unsigned char received = 2;
  const unsigned char flag = received;
  memcpy(&urgent, &flag, 1);
  printf("%d\n", urgent_packets());
}
