// Widens bytes to 16 bits, and picks one of the results with vec_perm. The first byte of the outcome is taken to come
// from the first byte of the operands, whatever the selector says, and so to be zero.
//
// wrongcode: targets s390x
#ifdef __VEC__
#include <vecintrin.h>

typedef __vector unsigned char bytes;

__attribute__((noinline)) int pick(bytes pixels, bytes selector) {
  bytes wide = (bytes)vec_unpackh(pixels);
  return vec_perm(wide, wide, selector)[0];
}

int main(void) {
  volatile bytes pixels = {10, 20, 30, 40}, selector = {5};
  return pick(pixels, selector) != 30;
}
#else
int main(void) { return 77; }
#endif
