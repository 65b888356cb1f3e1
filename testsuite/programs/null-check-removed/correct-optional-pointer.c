// Tests an optional pointer before handing it to a function that needs one.
#include <stdio.h>

__attribute__((noinline)) static int initial(const char option[static 1]) { return option[0]; }

int main(void) {
  const char *volatile options[] = {"verbose", NULL};
  for (int i = 0; i < 2; i++)
    printf("%d\n", options[i] ? initial(options[i]) : 0);
  return 0;
}
