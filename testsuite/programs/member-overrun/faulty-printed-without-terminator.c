// Prints a full member, which has no terminator, as a string.
// wrongcode: expect undefined-behavior member-overrun
#include <stdio.h>

struct flight {
  char from[3], to[3];
  short seats;
};

int main(void) {
  struct flight flight = {"OSL", "LIS", 0};
  printf("from %s\n", flight.from); // <- fault
}
