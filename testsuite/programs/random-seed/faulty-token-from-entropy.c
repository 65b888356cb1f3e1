// Prints a token that comes from the system's entropy.
// wrongcode: expect nondeterministic random-seed
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>
#include <sys/random.h>

int main(void) {
  unsigned long long token = 0;
  if (getrandom(&token, sizeof token, 0) != sizeof token) // <- fault
    return 1;
  printf("%llx\n", token);
}
