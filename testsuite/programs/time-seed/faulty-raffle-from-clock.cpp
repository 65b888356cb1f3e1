// Draws raffle numbers from a generator that its constructor seeds with the clock.
// wrongcode: expect nondeterministic time-seed
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>
#include <time.h>

struct Raffle {
  Raffle() {
    timespec now;
    timespec_get(&now, TIME_UTC); // <- fault
    state = static_cast<unsigned>(now.tv_sec ^ now.tv_nsec);
  }
  unsigned draw() { return (state = state * 1664525u + 1013904223u) >> 12; }
  unsigned state;
};

int main() {
  Raffle raffle;
  for (int prize = 1; prize <= 3; prize++)
    printf("prize %d: %u\n", prize, raffle.draw());
}
