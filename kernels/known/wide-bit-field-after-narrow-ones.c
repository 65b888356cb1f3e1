// Fills a record that ends in a bit-field of more than 64 bits. When the stores
// are merged, the mask of that field is made in 64 bits and its top is lost.
#include <stdint.h>
#ifdef __SIZEOF_INT128__
struct stamp {
  unsigned kind : 3, zone : 5;
  unsigned __int128 ticks : 75;
};
__attribute__((noinline)) void fill(struct stamp *s, uint8_t kind, uint8_t zone, unsigned __int128 ticks) {
  s->kind = kind;
  s->zone = zone;
  s->ticks = ticks;
}
volatile uint64_t high = 0x5a5, low = 0x1122334455667788;
volatile uint8_t kind = 2, zone = 9;
struct stamp last;
int main(void) {
  fill(&last, kind, zone, (unsigned __int128)high << 64 | low);
  unsigned __int128 ticks = last.ticks;
  return (uint64_t)(ticks >> 64) != 0x5a5 || (uint64_t)ticks != 0x1122334455667788;
}
#else
int main(void) { return 77; }
#endif
