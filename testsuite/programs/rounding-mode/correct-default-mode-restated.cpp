// Divides a dose under a guard that calls fesetround, but only ever with the default mode.
#include <fenv.h>
#include <stdio.h>

struct RoundingScope {
  explicit RoundingScope(int mode) : saved(fegetround()) { fesetround(mode); }
  ~RoundingScope() { fesetround(saved); }
  int saved;
};

static double daily_dose(double total, double days) {
  const RoundingScope scope(FE_TONEAREST);
  return total / days;
}

int main() { printf("%a\n", daily_dose(1, 3)); }
