// Counts until a timer's handler sets a flag that is not volatile.
// wrongcode: expect undefined-behavior signal-handler-access
// diverges with: --cc gcc-12 --flags=-O2
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>

static int stop;
static volatile unsigned long laps;

static void ring(int number) { stop = number; } // <- fault

int main(void) {
  signal(SIGVTALRM, ring);
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 20000}, NULL);
  while (!stop)
    laps++;
  puts("stopped");
}
