// Ends a list of pointers with a plain 0, which is an int.
// wrongcode: expect undefined-behavior va-arg-type
#include <stdarg.h>
#include <stdio.h>

static int count(va_list names) {
  int found = 0;
  while (va_arg(names, const char *)) // <- fault
    found++;
  return found;
}

static void greet(const char *greeting, ...) {
  va_list names;
  va_start(names, greeting);
  printf("%s to %d\n", greeting, count(names));
  va_end(names);
}

int main(void) { greet("hello", "Ada", "Bob", 0); }
