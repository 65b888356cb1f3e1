// A function that is declared malloc returns a node that already points to its owner.
// wrongcode: expect undefined-behavior false-function-attribute
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>
#include <stdlib.h>

struct watcher {
  int *count;
};

__attribute__((malloc, alloc_size(1), noipa)) struct watcher *watch(size_t size, int *count) { // <- fault
  struct watcher *watcher = malloc(size);
  watcher->count = count;
  return watcher;
}

int main(void) {
  int events = 0;
  struct watcher *watcher = watch(sizeof *watcher, &events);
  events = 1;
  ++*watcher->count;
  printf("%d\n", events);
  free(watcher);
}
