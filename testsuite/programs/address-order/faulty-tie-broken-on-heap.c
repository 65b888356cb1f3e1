// Breaks a tie between two players by their addresses.
// wrongcode: expect unspecified address-order
#include <stdio.h>
#include <string.h>

int main(void) {
  const char *one = strdup("Ada"), *other = strdup("Bob");
  puts(one < other ? one : other); // <- fault
}
