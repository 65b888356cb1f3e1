// Loads a member before testing the pointer; the optimiser drops the load, whose value is not needed.
// wrongcode: expect undefined-behavior null-dereference
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

struct options {
  int verbose, width;
};

static int width_of(const struct options *options, int wraps) {
  const int width = options->width; // <- fault
  return wraps && options ? width : 80;
}

int main(void) { printf("%d\n", width_of(NULL, 0)); }
