// Sets one bit-field and calls a function that sets its neighbours. Their merged
// store reads the byte, but the caller does not know, and drops its own store.
#include <stdint.h>
struct port {
  unsigned readable : 1, writable : 1, speed : 6;
};
__attribute__((noinline)) static void enable(struct port *p) {
  p->readable = 1;
  p->writable = 1;
}
struct port serial;
__attribute__((noinline)) void open_port(void) {
  struct port p;
  p.speed = 45;
  enable(&p);
  serial = p;
}
int main(void) {
  open_port();
  return serial.speed != 45;
}
