// Widens one byte of a vector to 16 bits, and spreads the two bytes of the result over the two halves of another.
// On a big-endian target the zero byte and the other one change places.
#include <stdint.h>

typedef uint8_t bytes __attribute__((vector_size(16)));
typedef uint16_t words __attribute__((vector_size(16)));

__attribute__((noinline)) void spread(bytes *out, const bytes *in) {
  words wide = {(*in)[3]};
  bytes b = (bytes)wide;
  *out =
      (bytes){b[0], b[0], b[0], b[0], b[0], b[0], b[0], b[0], b[1], b[1], b[1], b[1], b[1], b[1], b[1], b[1]};
}

int main(void) {
  volatile bytes source = {11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26};
  bytes in = source, out;
  spread(&out, &in);
  int big_endian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
  return out[0] != (big_endian ? 0 : 14) || out[8] != (big_endian ? 14 : 0);
}
