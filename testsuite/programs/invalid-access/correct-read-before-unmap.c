// Reads the last word of a mapping, just before it goes.
#include <stdio.h>
#include <sys/mman.h>

int main(void) {
  int *words = mmap(NULL, 1024 * sizeof *words, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  words[1023] = 3;
  const int version = words[1023];
  munmap(words, 1024 * sizeof *words);
  printf("closed version %d\n", version);
}
