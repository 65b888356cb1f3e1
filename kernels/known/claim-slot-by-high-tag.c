// Claims a slot by compare-and-exchange, with an expected tag that is the high half of a ticket and has its top bit set.
// The word that is loaded is extended with its sign and the tag is not, so that they never compare equal.
#include <stdint.h>

static uint32_t slot = 0x80000007u;

__attribute__((noinline)) void claim(uint32_t *p, uint64_t ticket, uint32_t owner) {
  uint32_t tag = ticket >> 32;
  __atomic_compare_exchange_n(p, &tag, owner, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

int main(void) {
  volatile uint64_t ticket = 0x8000000700000001u;
  claim(&slot, ticket, 42);
  return slot != 42;
}
