// Clamps an index to an empty range, whose upper limit is one under the lower.
// The two tests become a minimum and a maximum, which give the other limit.
static int clamp(int x, int lo, int hi) { return x < lo ? lo : x > hi ? hi : x; }
__attribute__((noinline)) int pick(int wanted) {
  int first = 100, count = 0;
  return clamp(wanted, first, first + count - 1);
}
volatile int low = 7, high = 250;
int main(void) { return pick(low) != 100 || pick(high) != 99; }
