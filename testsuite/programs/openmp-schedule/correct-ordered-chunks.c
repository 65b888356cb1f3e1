// Numbers the rows in an ordered region, so it does not matter which thread finishes first.
// wrongcode: flags -fopenmp
#include <stdio.h>
#include <unistd.h>

enum { ROWS = 32 };

int main(void) {
  int places[ROWS], finished = 0;
#pragma omp parallel for num_threads(4) schedule(dynamic) ordered
  for (int row = 0; row < ROWS; row++) {
    usleep(50);
#pragma omp ordered
    places[row] = finished++;
  }
  for (int row = 0; row < ROWS; row++)
    printf("%d\n", places[row]);
}
