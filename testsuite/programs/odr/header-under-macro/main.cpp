// Rounds a price in two sources, which include one template under different values of a macro.
// wrongcode: expect undefined-behavior odr
// diverges with: --cc clang-19 --flags=-O2
#define STEP 5
#include "rounding.h"
#include <stdio.h>

int reported_price(int cents);

int main() { printf("%d %d\n", round_down(1299), reported_price(1299)); }
