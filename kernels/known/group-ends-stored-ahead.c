// The first and last of each group of four are stored seven places on, where the next two groups read them.
// The vectorised loop reads them before they are stored.
enum { GROUPS = 128, AHEAD = 7 };

int series[GROUPS * 4 + AHEAD] = {1};

static inline unsigned distance(unsigned a, unsigned b) { return a > b ? a - b : b - a; }

static inline void step(int *to, const int *from) {
  const unsigned level = (unsigned)to[0] << 2;
  to[0] = distance(from[0], level);
  to[3] = distance(from[3], level);
}

__attribute__((noinline)) void advance(void) {
  for (unsigned long i = 0; i < GROUPS; i++)
    step(&series[i * 4 + AHEAD], &series[i * 4]);
}

int main(void) {
  advance();
  for (volatile int i = 0; i < GROUPS * 4 + AHEAD; i = i + 1)
    if (series[i] != (i == 0 || i == 7 || i == 14))
      return 1;
  return 0;
}
