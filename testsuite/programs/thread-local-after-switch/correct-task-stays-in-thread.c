// A task yields, and goes on in the same thread.
#include <stdio.h>
#include <ucontext.h>

static _Thread_local int steps;
static ucontext_t task, home;
static char stack[1 << 18];

static void work(void) {
  for (;;) {
    printf("%d\n", ++steps);
    swapcontext(&task, &home);
  }
}

int main(void) {
  getcontext(&task);
  task.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
  makecontext(&task, work, 0);
  swapcontext(&home, &task);
  swapcontext(&home, &task);
}
