// Paints two spans of a row with a function from a macro; the restrict spans share one pixel.
// wrongcode: expect undefined-behavior restrict-overlap
// diverges with: --cc clang-19 --flags=-O2
#include "spans.h"
#include <stdio.h>

DEFINE_PAINT(paint_grey, unsigned short) // <- fault

int main(void) {
  unsigned short row[8] = {0};
  volatile int second_span = 3;
  const int contrast = paint_grey(row, row + second_span, 200, 50);
  printf("contrast %d, border %d\n", contrast, row[3]);
  return 0;
}
