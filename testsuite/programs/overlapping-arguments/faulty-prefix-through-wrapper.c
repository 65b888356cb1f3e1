// Puts a folder before a path, in the buffer that holds the path.
// wrongcode: expect undefined-behavior overlapping-arguments
#include <stdarg.h>
#include <stdio.h>

static void format(char *text, size_t size, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  vsnprintf(text, size, pattern, arguments); // <- fault
  va_end(arguments);
}

int main(void) {
  char path[64] = "notes.txt";
  format(path, sizeof path, "%d%.1f/%s", 7, 0.5, path);
  puts(path);
}
