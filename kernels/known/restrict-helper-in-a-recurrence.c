// A helper with a restrict parameter gets two different elements in each call of a recurrence.
// After inlining, the promise is taken to hold across iterations, and the loop is vectorised.
unsigned series[201];
volatile int steps = 200;

void carry(unsigned *restrict to, unsigned *from) { *to = *from + 3; }

__attribute__((noinline)) void chain(unsigned *to, unsigned *from, int n) {
  for (int i = 0; i < n; i++)
    carry(to + i, from + i);
}

int main(void) {
  chain(series + 1, series, steps);
  return series[7] != 21 || series[200] != 600;
}
