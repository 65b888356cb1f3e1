// Scores playing cards; ranks above 13 are declared unreachable, but the hand holds a joker.
// wrongcode: expect undefined-behavior false-assumption
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

__attribute__((noinline)) int score(unsigned rank) {
  if (rank > 13)
    __builtin_unreachable(); // <- fault
  if (rank == 14)
    return 50;
  return rank > 10 ? 10 : (int)rank;
}

int main(void) {
  const volatile unsigned hand[] = {3, 12, 14, 7};
  int total = 0;
  for (int i = 0; i < 4; i++)
    total += score(hand[i]);
  printf("%d\n", total);
  return 0;
}
