/* GCC 12 gives `row` and `scratch` one stack slot, once the address of `row` is computed outside the loop. */
#include <stdio.h>

__attribute__((noinline)) void encode(int value, short *digits) {
  for (int i = 0; i < 8; i++)
    digits[i] = value >> i & 1;
}

__attribute__((noinline)) int total(const short *row, int width) {
  int sum = 0;
  for (int i = 0; i < width; i++)
    sum += row[i];
  return sum;
}

int main(void) {
  int ones = 0;
  for (int width = 0; width < 8; width++) {
    short row[8];
    for (int column = 0; column < width; column++) {
      row[column] = 100;
      short scratch[8];
      encode(width, scratch);
      ones += scratch[0];
    }
    printf("%d %d\n", total(row, width), ones);
  }
}
