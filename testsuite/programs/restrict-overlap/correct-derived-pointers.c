// Pays fees through pointers that derive from a restrict one: in a struct, a helper and a recursive call.
#include <stdio.h>

long house_account = 500;

struct cursor {
  long *at;
};

static void debit(struct cursor *cursor, long fee) { *cursor->at -= fee; }

__attribute__((noinline)) long charge(long *restrict account, const long *unused_view, int months) {
  (void)unused_view;
  if (months == 0)
    return *account;
  struct cursor cursor = {account};
  debit(&cursor, 15);
  charge(account, account, months - 1);
  *account += 1;
  return *cursor.at;
}

int main(void) {
  printf("%ld\n", charge(&house_account, &house_account, 3));
  house_account += 45;
  printf("%ld\n", house_account);
  return 0;
}
