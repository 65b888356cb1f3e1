// Grades exams in parallel with a private temporary; after a barrier, each thread reads the other's grades.
// wrongcode: flags -fopenmp
#include <stdio.h>

int main(void) {
  int marks, grades[8], total = 0;
#pragma omp parallel num_threads(2) private(marks)
  {
#pragma omp for schedule(static, 1)
    for (int exam = 0; exam < 8; exam++) {
      marks = 60 + 5 * exam;
      grades[exam] = marks / 10;
    }
#pragma omp for schedule(static, 1)
    for (int exam = 0; exam < 8; exam++) {
#pragma omp atomic
      total += grades[7 - exam];
    }
  }
  printf("%d\n", total);
  return 0;
}
