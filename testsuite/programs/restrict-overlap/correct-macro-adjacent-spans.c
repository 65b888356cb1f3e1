// Paints two spans of a row with a function from a macro; they touch, and swap roles in the second call.
#include "spans.h"
#include <stdio.h>

DEFINE_PAINT(paint_grey, unsigned short)

int main(void) {
  unsigned short row[8] = {0};
  volatile int second_span = 4;
  const int contrast = paint_grey(row, row + second_span, 200, 50);
  const int swapped = paint_grey(row + second_span, row, 90, 10);
  printf("contrast %d then %d, border %d\n", contrast, swapped, row[3]);
  return 0;
}
