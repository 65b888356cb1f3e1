// Finds the smallest interest rate that changes a balance; that depends on the width of long double.
// wrongcode: expect unspecified long-double
#include <stdio.h>

template <class Money> int halvings_until_lost() {
  int halvings = 0;
  for (Money rate = 1; Money(1) + rate != Money(1); rate /= 2) // <- fault
    halvings++;
  return halvings;
}

int main() {
  using Money = long double;
  printf("%d halvings\n", halvings_until_lost<Money>());
}
