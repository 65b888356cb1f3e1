// Adds one to a balance if it is positive, after some other tests of it. The last test is done in 64 bits on the
// register that was loaded without its sign, so that a negative balance counts as positive.
#include <stdint.h>

int32_t unusual, audit;
uint8_t notice;

__attribute__((noinline)) int64_t with_bonus(const int32_t *account) {
  int32_t balance = *account;
  unusual = (balance < 1) != balance;
  if (balance == 3)
    notice = 1;
  if ((int16_t)balance < -1 && audit)
    notice = 2;
  return (int64_t)balance + (balance > 0);
}

int main(void) {
  volatile int32_t overdrawn = -5;
  int32_t account = overdrawn;
  return with_bonus(&account) != -5;
}
