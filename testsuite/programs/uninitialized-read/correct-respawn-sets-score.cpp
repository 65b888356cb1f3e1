// Respawns a player in place; the constructor leaves the score unset, and it is set before it is read.
#include <new>
#include <stdio.h>

struct Player {
  explicit Player(int full) : health(full) {}
  int health;
  int score;
};

template <class T> __attribute__((noinline)) T *respawn(T *player, int bonus) {
  const int kept = player->score;
  T *fresh = new (player) T(100);
  fresh->score = kept + bonus;
  return fresh;
}

int main() {
  Player slot(20);
  slot.score = 5;
  const Player *player = respawn(&slot, 750);
  printf("%d %d\n", player->health, player->score);
}
