/* Linked into the checked programs of a project. Its tests may hide standard error, and set or clear the
   sanitizers' variables, so the programs themselves know that their reports go to the folder WRONGCODE_LOGS. */
#include <ctype.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

const char __wrongcode_log[] = WRONGCODE_LOGS "/monitor";

__attribute__((weak)) void __sanitizer_set_report_path(const char *path);
__attribute__((weak)) void __ubsan_get_current_report_data(const char **kind, const char **message,
                                                           const char **file, unsigned *line,
                                                           unsigned *column, char **address);

__attribute__((constructor(101))) static void redirect_reports(void) {
  if (__sanitizer_set_report_path)
    __sanitizer_set_report_path(WRONGCODE_LOGS "/sanitizer");
}

/* GCC's UBSan is a library of its own, which does not hear of that path. */
void __ubsan_on_report(void) {
  const char *kind, *message, *file;
  unsigned line, column;
  char *address;
  __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
  const int log = open(WRONGCODE_LOGS "/undefined", O_WRONLY | O_CREAT | O_APPEND, 0666);
  dprintf(log, "%s:%u:%u: runtime error: %c%s\n", file, line, column, tolower(*message), message + 1);
  close(log);
}
