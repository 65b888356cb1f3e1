// Hides a number behind a mask from the system's entropy, and prints it only once the mask is off again.
#include <stdio.h>
#include <sys/random.h>

int main(void) {
  unsigned long long mask = 0;
  if (getrandom(&mask, sizeof mask, 0) != sizeof mask)
    return 1;
  volatile unsigned long long hidden = 1234 ^ mask;
  printf("%llu\n", hidden ^ mask);
}
