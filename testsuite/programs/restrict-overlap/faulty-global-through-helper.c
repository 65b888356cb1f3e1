// Pays a fee from an account held by a restrict pointer, while a helper writes the same account by name.
// wrongcode: expect undefined-behavior restrict-overlap
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

long house_account = 500;

static inline void collect(long fee) {
  house_account += fee; // <- fault
}

__attribute__((noinline)) long charge(long *restrict account, long fee) {
  *account -= fee;
  collect(fee);
  return *account;
}

int main(void) {
  long guest_account = 90;
  long *volatile accounts[] = {&guest_account, &house_account};
  for (int i = 0; i < 2; i++)
    printf("%ld\n", charge(accounts[i], 15));
  return 0;
}
