// Names a member through a null pointer only under sizeof, and behind a test.
#include <stdio.h>

struct options {
  int verbose, width;
};

int main(void) {
  const struct options *volatile options = NULL;
  printf("%zu %d\n", sizeof options->width, options ? options->width : 80);
}
