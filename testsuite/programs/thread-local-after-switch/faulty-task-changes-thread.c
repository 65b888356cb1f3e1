// A task yields in one thread and goes on in another, and uses a thread-local on both sides.
// wrongcode: expect undefined-behavior thread-local-after-switch
// wrongcode: flags -pthread
#include <pthread.h>
#include <stdio.h>
#include <ucontext.h>

static _Thread_local int steps;
static ucontext_t task, home;
static char stack[1 << 18];

static void work(void) {
  for (;;) {
    printf("%d\n", ++steps); // <- fault
    swapcontext(&task, &home);
  }
}

static void *resume(void *result) { return swapcontext(&home, &task), result; }

int main(void) {
  pthread_t thread;
  getcontext(&task);
  task.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
  makecontext(&task, work, 0);
  resume(NULL);
  pthread_create(&thread, NULL, resume, NULL);
  pthread_join(thread, NULL);
}
