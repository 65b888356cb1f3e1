// Compares two equal chess moves with memcmp, which also compares their padding.
// wrongcode: expect unspecified padding-bytes
// diverges with: --cc clang-19 --flags=-O2
#include <stdio.h>
#include <string.h>

struct Move {
  char piece;
  long square;
};

template <class T> __attribute__((noinline)) bool same(const T &a, const T &b) {
  return memcmp(&a, &b, sizeof(T)) == 0; // <- fault
}

__attribute__((noinline)) void overwrite(Move *slot, char piece, long square) {
  const Move fresh = {piece, square};
  *slot = fresh;
}

__attribute__((noinline)) int think() {
  volatile unsigned char scores[128];
  for (int i = 0; i < 128; i++)
    scores[i] = i + 1;
  return scores[9];
}

int main() {
  static Move played, expected;
  expected.piece = 'N';
  expected.square = 21;
  const int score = think();
  overwrite(&played, 'N', 21);
  printf("%d %d\n", score, same(played, expected));
}
