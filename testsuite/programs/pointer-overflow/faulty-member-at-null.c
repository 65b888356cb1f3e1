// Goes from a null link to its structure in integers, and tests whether the member's address is null again.
// wrongcode: expect undefined-behavior pointer-overflow
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

struct account {
  long number, balance;
};

int main(void) {
  long *volatile found = NULL;
  struct account *account = (struct account *)((uintptr_t)found - offsetof(struct account, balance));
  long *balance = &account->balance; // <- fault
  puts(balance ? "found" : "missing");
}
