// Reuses storage that the C library fills, and sorts records whose union changes its type as they move.
#include <stdio.h>
#include <stdlib.h>

static int by_kind(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int main(void) {
  void *scratch = malloc(8);
  *(float *)scratch = 0;
  sscanf("0", "%d", (int *)scratch);
  printf("%d\n", *(int *)scratch);
  free(scratch);

  struct {
    int is_real;
    union {
      long whole;
      double real;
    } as;
  } values[2] = {{1}, {0}};
  double *real = &values[0].as.real;
  long *whole = &values[1].as.whole;
  *real = 0;
  *whole = 0;
  qsort(values, 2, sizeof *values, by_kind);
  whole = &values[0].as.whole;
  printf("%ld\n", *whole);
  return 0;
}
