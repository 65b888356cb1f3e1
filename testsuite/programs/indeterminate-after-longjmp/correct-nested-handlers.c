// Saves and restores a jmp_buf around an inner handler, and changes no local that is not volatile.
// raises no question
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

static jmp_buf handler;

static void attempt(void) {
  jmp_buf outer;
  memcpy(outer, handler, sizeof outer);
  if (!setjmp(handler))
    longjmp(handler, 1);
  memcpy(handler, outer, sizeof outer);
}

int main(void) {
  char name[8] = "import";
  volatile int stage = 0;
  if (!setjmp(handler)) {
    attempt();
    stage = 1;
    longjmp(handler, 2);
  }
  printf("%s failed at %d\n", name, stage);
}
