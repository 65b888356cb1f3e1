// Numbers the rows in the order in which the threads finish them. There is no race, but the order is printed.
// wrongcode: flags -fopenmp
// wrongcode: expect nondeterministic openmp-schedule
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>
#include <unistd.h>

enum { ROWS = 256 };

int main(void) {
  int places[ROWS], finished = 0;
#pragma omp parallel for num_threads(16) schedule(dynamic)
  for (int row = 0; row < ROWS; row++) {
    usleep(50);
#pragma omp atomic capture
    places[row] = finished++;
  }
  for (int row = 0; row < ROWS; row++)
    printf("%d\n", places[row]);
}
