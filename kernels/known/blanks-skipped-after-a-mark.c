// Skips the blanks after a position in a local buffer, where position -1 means the start.
// The address before the buffer is wrongly marked as in bounds, and the store of the first byte is removed.
#include <stdint.h>

__attribute__((noinline)) int next_symbol(int8_t mark, int8_t first, int8_t second) {
  int8_t line[3] = {first, second, ';'};
  const int8_t *at = line + (mark + 1);
  while (*at == ' ')
    at++;
  return *at;
}

int main(void) {
  volatile int8_t mark = -1, x = 'x', y = 'y';
  return next_symbol(mark, x, '=') != 'x' || next_symbol(mark, y, '=') != 'y';
}
