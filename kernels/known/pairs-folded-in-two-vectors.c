// Gives the sums and the exclusive ors of the pairs of lanes in two vectors. The
// two half-used sequences of shuffles are blended into one, with the wrong lanes.
#include <stdint.h>
typedef uint32_t quad __attribute__((vector_size(16)));
#ifdef __clang__
#define PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define PICK(a, b, ...) __builtin_shuffle(a, b, (quad){__VA_ARGS__})
#endif
#define FOLD(v)                                                                                              \
  quad v##_even = PICK(v, v, 0, 2, 0, 2), v##_odd = PICK(v, v, 1, 3, 1, 3);                                  \
  quad v##_sum = v##_even + v##_odd, v##_xor = v##_even ^ v##_odd;                                           \
  v = PICK(v##_sum, v##_xor, 0, 4, 1, 5)
quad state[2] = {{9, 1, 24, 3}, {50, 5, 70, 4}};
__attribute__((noinline)) void mix(void) {
  quad key = state[0], block = state[1];
  FOLD(key);
  FOLD(block);
  state[0] = key;
  state[1] = block;
}
int main(void) {
  static const uint32_t want[8] = {10, 8, 27, 27, 55, 55, 74, 66};
  mix();
  for (int i = 0; i < 8; i++)
    if (state[i / 4][i % 4] != want[i])
      return 1;
  return 0;
}
