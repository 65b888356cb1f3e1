// Jumps to a setjmp whose function has returned.
// wrongcode: expect undefined-behavior dangling-pointer
#include <setjmp.h>
#include <stdio.h>
#include <unistd.h>

static jmp_buf recovery;

static void prepare(void) {
  if (setjmp(recovery))
    _exit(0);
}

int main(void) {
  prepare();
  longjmp(recovery, 1); // <- fault
}
