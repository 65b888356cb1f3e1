// Keeps a mark in a copied record by adding the distance between the two records.
// wrongcode: expect undefined-behavior cross-object-pointer
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

int main(void) {
  int draft[4] = {1, 2, 3, 4}, copy[4] = {1, 2, 3, 4};
  int *volatile where = copy;
  int *mark = &draft[2];
  mark = (int *)((char *)mark + ((char *)where - (char *)draft)); // <- fault
  copy[2] = 30;
  *mark += 5;
  printf("%d\n", copy[2]);
}
