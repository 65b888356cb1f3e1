#include <stdio.h>
volatile int most = 2147483647;
int main(void) {
  int x = most, y = x + 100;
  printf("%d\n", y < x);
}
