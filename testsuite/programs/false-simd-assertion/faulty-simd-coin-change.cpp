// Counts the ways to pay each amount; the simd loop reads what an iteration `coin` steps earlier wrote.
// wrongcode: flags -fopenmp-simd
// wrongcode: expect undefined-behavior false-simd-assertion
// diverges with: --cc clang-19 --flags=-O2
#include <stdio.h>

template <class Count> __attribute__((noinline)) void allow_coin(Count *ways, int coin, int limit) {
#pragma omp simd
  for (int amount = coin; amount < limit; amount++)
    ways[amount] += ways[amount - coin]; // <- fault
}

int main() {
  unsigned ways[64] = {1};
  const volatile int coins[] = {1, 2, 5};
  for (int coin : coins)
    allow_coin(ways, coin, 64);
  printf("%u %u\n", ways[20], ways[63]);
}
