// Fills in a record, or reports a null pointer. Only the path that reports saves the link register, and the other
// path uses it as the base of a store of several words, so that the function returns into the record.
#include <stdint.h>

struct window {
  int32_t id, border, x, y, width, height, margin;
};

int32_t last_error;

__attribute__((noinline)) void report(int32_t code) { last_error = code; }

__attribute__((noinline)) int place(struct window *w, int32_t x, int32_t y, int32_t screen) {
  if (!w) {
    report(3);
    return -1;
  }
  w->border = 17;
  w->x = x;
  w->y = y;
  w->width = 12;
  w->height = 12;
  w->margin = 17;
  return 1;
}

int main(void) {
  static struct window w;
  struct window *volatile p = &w;
  volatile int32_t x = 5, y = 6;
  return place(p, x, y, 0) != 1 || w.x != 5 || w.y != 6 || w.margin != 17;
}
