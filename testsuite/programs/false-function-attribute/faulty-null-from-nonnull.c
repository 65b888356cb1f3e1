// Promises never to return null, and does; the caller's test goes.
// wrongcode: expect undefined-behavior false-function-attribute
#include <stdio.h>
#include <string.h>

__attribute__((noinline, returns_nonnull)) const char *extension(const char *name) {
  return strchr(name, '.'); // <- fault
}

int main(void) { puts(extension("Makefile") ? "has one" : "has none"); }
