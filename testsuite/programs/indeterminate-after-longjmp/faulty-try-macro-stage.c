// Reports the stage at which an import failed; the stage changes after setjmp and is not volatile.
// wrongcode: expect undefined-behavior indeterminate-after-longjmp
// diverges with: --cc gcc-12 --flags=-O2
#include <setjmp.h>
#include <stdio.h>

static jmp_buf handler;
#define TRY if (setjmp(handler) == 0)
#define CATCH else

__attribute__((noinline)) void require_digit(char c) {
  if (c < '0' || c > '9')
    longjmp(handler, 1);
}

int main(void) {
  const char *stage = "start";
  TRY {
    stage = "day";
    require_digit('7');
    stage = "month";
    require_digit('x');
  }
  CATCH {
    printf("failed at %s\n", stage); // <- fault
  }
  return 0;
}
