// Replays open and close events, and returns the state that the last one leaves.
// The vectorised loop confuses the two constants that it assigns under conditions.
struct tick {
  int opened, closed;
};
enum { UNTOUCHED = 1, OPEN = 5, CLOSED = 9 };

struct tick ends_open[64] = {[61] = {0, 1}, [63] = {1, 0}};
struct tick ends_closed[64] = {[61] = {1, 0}, [63] = {0, 1}};
volatile int ticks = 64;

__attribute__((noinline)) int final_state(const struct tick *events, int count) {
  int state = UNTOUCHED;
  for (int t = 0; t < count; t++) {
    if (events[t].opened)
      state = OPEN;
    if (events[t].closed)
      state = CLOSED;
  }
  return state;
}

int main(void) { return final_state(ends_open, ticks) != OPEN || final_state(ends_closed, ticks) != CLOSED; }
