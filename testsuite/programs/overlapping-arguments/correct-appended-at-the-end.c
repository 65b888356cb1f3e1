// Formats into one part of a buffer from other parts, which the output does not reach.
// raises no question
#include <stdio.h>
#include <string.h>

int main(void) {
  char line[64] = "ab";
  strcpy(line + 40, "tail");
  sprintf(line + 2, "%.2s%*s|%.*s", line, 5, line + 40, 1, line);
  snprintf(line + 36, 4, "%s", line + 40);
  printf("%s %s %Lg %zu %c%%\n", line, line + 36, 1.5L, sizeof line, 'x');
}
