// Pointers reach the end of one member array, and others start at the next.
// raises no question
#include <stdio.h>

struct scores {
  int home[3], away[3], total;
};

static int sum(const int *first, const int *last) {
  int all = 0;
  while (first != last)
    all += *first++;
  return all;
}

static void add(int *to, int more) { *to += more; }

int main(void) {
  struct scores scores = {{1, 2, 3}, {4, 5, 6}, 0};
  const int home = sum(scores.home, scores.home + 3);
  const int away = sum(scores.away, &scores.away[3]);
  add(&scores.total, home + away);
  printf("%d\n", scores.total);
}
