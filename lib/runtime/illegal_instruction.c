/* Linked into a kernel that died of SIGILL, to tell a trap, a jump into data or a misused
   instruction from an instruction that this CPU does not have. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <signal.h>
#include <string.h>
#include <unistd.h>

static void report_unknown_instruction(int signal_number) {
  static const char message[] = "\nwrongcode: unknown instruction\n";
  (void)signal_number;
  _exit(write(2, message, sizeof message - 1) < 0);
}

#define WRONGCODE_ILLEGAL_INSTRUCTION
#include WRONGCODE_TARGET

static void on_illegal(int signal_number, siginfo_t *info, void *context) {
  (void)context;
  if (info->si_code > 0 && may_be_an_extension((const unsigned char *)info->si_addr))
    report_unknown_instruction(signal_number);
  _exit(128 + signal_number);
}

__attribute__((constructor(101))) static void watch_for_illegal_instructions(void) {
  struct sigaction action;
  memset(&action, 0, sizeof action);
  action.sa_sigaction = on_illegal;
  action.sa_flags = SA_SIGINFO | SA_NODEFER;
  sigaction(SIGILL, &action, 0);
}
