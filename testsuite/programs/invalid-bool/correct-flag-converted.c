// Converts a flag byte of a packet to a bool, which makes any value but 0 true.
#include <stdbool.h>
#include <stdio.h>

bool urgent;

__attribute__((noinline)) int urgent_packets(void) { return urgent; }

int main(void) {
  volatile unsigned char received = 2;
  urgent = received;
  printf("%d\n", urgent_packets());
}
