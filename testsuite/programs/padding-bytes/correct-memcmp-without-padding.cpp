// Compares chess moves with memcmp: a whole struct that has no padding, and one member of one that has.
#include <stdio.h>
#include <string.h>

struct Move {
  char piece, from, to, promotion;
  int number;
};

struct Entry {
  char side;
  Move move;
};

template <class T> __attribute__((noinline)) bool same(const T &a, const T &b) {
  return memcmp(&a, &b, sizeof(T)) == 0;
}

int main() {
  const Entry played = {'w', {'N', 6, 21, 0, 1}};
  Entry copy;
  memcpy(&copy, &played, sizeof copy);
  printf("%c %d\n", copy.side, same(copy.move, Move{'N', 6, 21, 0, 1}));
}
