// Respawns a player in place, and counts on the score that the constructor leaves unset to survive.
// wrongcode: expect undefined-behavior uninitialized-read
// diverges with: --cc gcc-12 --flags=-O2
#include <new>
#include <stdio.h>

struct Player {
  explicit Player(int full) : health(full) {}
  int health;
  int score;
};

template <class T> __attribute__((noinline)) T *respawn(T *player, int bonus) {
  player->score = bonus;
  return new (player) T(100);
}

int main() {
  static Player slot(20);
  const Player *player = respawn(&slot, 750);
  printf("%d %d\n", player->health, player->score); // <- fault
}
