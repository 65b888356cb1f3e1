// Keeps a handler in a pointer of another type, and casts it back before the call.
#include <stdio.h>

typedef void (*handler)(int);

static void show(long offset) { printf("%d\n", (int)offset); }

static void notify(handler callback) { ((void (*)(long))callback)(-1); }

int main(void) { notify((handler)show); }
