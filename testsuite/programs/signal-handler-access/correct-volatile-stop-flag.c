// The handler uses its own locals, errno, siginfo_t and a volatile flag.
// raises no question
// agrees with: --cc gcc-12 --flags=-O2
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>

static volatile sig_atomic_t stop;
static unsigned long laps;

static void ring(int number, siginfo_t *info, void *context) {
  int saved[2] = {errno, number};
  stop = info->si_signo == saved[1] && context;
  errno = saved[0];
}

int main(void) {
  sigaction(SIGVTALRM, &(struct sigaction){.sa_sigaction = ring, .sa_flags = SA_SIGINFO}, NULL);
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 20000}, NULL);
  while (!stop)
    laps++;
  puts("stopped");
}
