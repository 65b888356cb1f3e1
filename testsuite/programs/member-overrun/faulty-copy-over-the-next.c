// Copies a name whose terminator lands in the next member.
// wrongcode: expect undefined-behavior member-overrun
#include <stdio.h>
#include <string.h>

struct seat {
  int row;
  char name[4], grade;
} seat;

int main(void) {
  const char *volatile name = "Anna";
  strcpy(seat.name, name); // <- fault
  printf("%.4s\n", seat.name);
}
