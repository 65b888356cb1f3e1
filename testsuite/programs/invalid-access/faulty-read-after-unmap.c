// Reads the header of a mapping that is gone; the optimiser drops the load, whose value is not needed.
// wrongcode: expect undefined-behavior invalid-access
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>
#include <sys/mman.h>

static void trace(int level, int version) {
  if (level > 0)
    printf("closed version %d\n", version);
}

int main(void) {
  int *header = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  *header = 3;
  munmap(header, 4096);
  trace(0, *header); // <- fault
  puts("closed");
}
