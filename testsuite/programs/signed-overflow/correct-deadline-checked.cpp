// Tests whether a deadline fits in the clock's type, with a checked sum; the last one is exactly INT_MAX.
#include <limits.h>
#include <stdio.h>

template <class Tick> struct Clock {
  Tick now;
  __attribute__((noinline)) bool can_wait_a_minute() const {
    Tick deadline;
    return !__builtin_add_overflow(now, 60000, &deadline) && now + 60000 == deadline;
  }
};

int main() {
  const volatile int uptimes[] = {INT_MAX - 1000, INT_MAX - 60000};
  for (int uptime : uptimes)
    puts(Clock<int>{uptime}.can_wait_a_minute() ? "waiting" : "clock would wrap");
}
