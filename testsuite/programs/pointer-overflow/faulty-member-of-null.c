// Takes the address of a member of a null pointer, and tests that in place of the pointer.
// wrongcode: expect undefined-behavior pointer-overflow
#include <stdio.h>

struct account {
  long number, balance;
};

static long *balance_of(struct account *account) { return &account->balance; } // <- fault

int main(void) { puts(balance_of(NULL) ? "found" : "missing"); }
