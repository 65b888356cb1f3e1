// The handler of a signal that never comes is also called as a function.
#include <signal.h>
#include <stdio.h>

static int done;

static void finish(int number) { printf("%d %d\n", done, number); }

int main(void) {
  signal(SIGINT, finish);
  for (int i = 0; i < 3; i++)
    done++;
  finish(0);
}
