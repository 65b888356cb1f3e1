/* Takes the place of libgfortran's report of what -fcheck finds, whose standard error a project's tests may hide. */
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

extern const char __wrongcode_log[] __attribute__((weak));

void _gfortran_runtime_error_at(const char *where, const char *format, ...) {
  char message[1000];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  const char *log = __wrongcode_log;
  dprintf(log ? open(log, O_WRONLY | O_CREAT | O_APPEND, 0666) : 2, "\nwrongcode: %s: %s\n", where, message);
  exit(2);
}
