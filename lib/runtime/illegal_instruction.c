/* Linked into a kernel that died of SIGILL, to tell a trap, or a jump into data, from an
   instruction that this CPU does not have. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <signal.h>
#include <string.h>
#include <unistd.h>

static int may_be_an_extension(const unsigned char *code) {
#if defined(__x86_64__) || defined(__i386__)
  while (*code == 0x66 || *code == 0x67 || *code == 0xf2 || *code == 0xf3 || (*code & 0xf0) == 0x40)
    code++;
  if (code[0] == 0x0f)
    return code[1] != 0x0b && code[1] != 0xb9 && code[1] != 0xff; /* ud2, ud1, ud0 */
  return *code == 0xc4 || *code == 0xc5 || *code == 0x62 || *code == 0x8f ||
         *code == 0xd5; /* VEX, EVEX, XOP, REX2 */
#elif defined(__aarch64__)
  return code[2] != 0 || code[3] != 0; /* udf */
#else
  return (code[0] != 0 || code[1] != 0) && memcmp(code, "\x73\x10\x00\xc0", 4) != 0; /* unimp */
#endif
}

static void on_illegal(int signal_number, siginfo_t *info, void *context) {
  static const char message[] = "\nwrongcode: unknown instruction\n";
  (void)context;
  if (info->si_code > 0 && may_be_an_extension((const unsigned char *)info->si_addr))
    _exit(write(2, message, sizeof message - 1) < 0);
  _exit(128 + signal_number);
}

__attribute__((constructor(101))) static void watch_for_illegal_instructions(void) {
  struct sigaction action;
  memset(&action, 0, sizeof action);
  action.sa_sigaction = on_illegal;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGILL, &action, 0);
}
