// Finds the index of a table cell; the assembly writes its output before it has read every input.
// wrongcode: targets x86_64
// wrongcode: expect undefined-behavior inline-asm-constraints
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

template <class Index> Index cell(Index row, Index column) {
  Index at;
  asm("imul $10, %1, %0; add %2, %0" : "=r"(at) : "r"(row), "r"(column) : "cc"); // <- fault
  return at;
}

int main() {
  volatile long chosen = 4;
  const long diagonal = chosen;
  printf("%ld\n", cell(diagonal, diagonal));
}
