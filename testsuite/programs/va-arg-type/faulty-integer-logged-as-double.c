// Passes an int for %f to a logger that has no format attribute.
// wrongcode: expect undefined-behavior va-arg-type
#include <stdarg.h>
#include <stdio.h>

static void note(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vprintf(format, arguments); // <- fault
  va_end(arguments);
}

int main(void) {
  note("%f\n", 1.0);
  note("%.0f%%\n", 50);
}
