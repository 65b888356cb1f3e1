// The report rounds to whole units.
#define STEP 100
#include "rounding.h"

int reported_price(int cents) { return round_down(cents); }
