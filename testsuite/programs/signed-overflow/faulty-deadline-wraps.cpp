// Tests whether a deadline fits in the clock's type, by a sum that overflows.
// wrongcode: expect undefined-behavior signed-overflow
// diverges with: --cc gcc-12 --flags=-O2
#include <limits.h>
#include <stdio.h>

template <class Tick> struct Clock {
  Tick now;
  __attribute__((noinline)) bool can_wait_a_minute() const {
    const Tick deadline = now + 60000; // <- fault
    return deadline > now;
  }
};

int main() {
  volatile int uptime = INT_MAX - 1000;
  const Clock<int> clock = {uptime};
  puts(clock.can_wait_a_minute() ? "waiting" : "clock would wrap");
}
