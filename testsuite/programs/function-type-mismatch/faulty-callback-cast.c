// Calls a handler that takes a long through a pointer to one that takes an int.
// wrongcode: expect undefined-behavior function-type-mismatch
#include <stdio.h>

typedef void (*handler)(int);

static void show(long offset) { printf("%d\n", (int)offset); }

static void notify(handler callback) {
  callback(-1); // <- fault
}

int main(void) { notify((handler)show); }
