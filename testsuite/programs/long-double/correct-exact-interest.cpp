// Compounds interest in long double; every value is exact even in a double.
#include <stdio.h>

template <class Money> Money compound(Money balance, int years) {
  while (years-- > 0)
    balance += balance / 8;
  return balance;
}

int main() {
  using Money = long double;
  volatile int years = 6;
  printf("%.12Lf\n", compound<Money>(1024, years));
}
