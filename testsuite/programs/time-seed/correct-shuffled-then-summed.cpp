// Shuffles raffle tickets with a seed from the clock, but prints only their sum, which no order changes.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main() {
  int tickets[] = {11, 23, 35, 47, 59, 71};
  srand(static_cast<unsigned>(time(nullptr)));
  for (int i = 5; i > 0; i--) {
    const int other = rand() % (i + 1), kept = tickets[i];
    tickets[i] = tickets[other];
    tickets[other] = kept;
  }
  int sum = 0;
  for (int ticket : tickets)
    sum += ticket;
  printf("%d\n", sum);
}
