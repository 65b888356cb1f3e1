// Reports the stage at which an import failed; each other local is unchanged, or set again before use.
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
  const char *volatile stage = "start";
  int record = 11, code = 0;
  record++;
  TRY {
    stage = "day";
    code = '7';
    require_digit((char)code);
    stage = "month";
    require_digit('x');
  }
  CATCH {
    code = 22;
    printf("record %d failed at %s, code %d\n", record, stage, code);
  }
  return 0;
}
