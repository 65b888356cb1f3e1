// Grades two exams in parallel; the temporary that holds the marks is shared between the threads.
// wrongcode: flags -fopenmp
// wrongcode: expect undefined-behavior data-race
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>
#include <unistd.h>

static int marks;

int main(void) {
  int grades[2];
#pragma omp parallel for num_threads(2) schedule(static, 1)
  for (int exam = 0; exam < 2; exam++) {
    usleep(200000 * exam);
    marks = 60 + 30 * exam; // <- fault
    for (long wait = 0; exam == 0 && marks == 60 && wait < 2000000000; wait++)
      ;
    grades[exam] = marks / 10;
  }
  printf("%d %d\n", grades[0], grades[1]);
  return 0;
}
