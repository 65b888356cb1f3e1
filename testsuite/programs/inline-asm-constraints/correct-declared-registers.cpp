// Bit tricks whose assembly declares its changed input and its early output, or writes its output last.
// wrongcode: targets x86_64
#include <stdio.h>

static unsigned lowest_bit(unsigned mask) {
  unsigned bit;
  asm("movl %1, %0; negl %1; andl %1, %0" : "=&r"(bit), "+r"(mask) : : "cc");
  return bit;
}

template <class Index> Index cell(Index row, Index column) {
  Index at;
  asm("imul $10, %1, %0; add %2, %0" : "=&r"(at) : "r"(row), "r"(column) : "cc");
  return at;
}

static long five_times(long value) {
  long result;
  asm("lea (%1,%1,4), %0" : "=r"(result) : "r"(value));
  return result;
}

static unsigned swapped(unsigned value) {
  unsigned result;
  asm("bswap %0" : "=r"(result) : "0"(value));
  return result;
}

int main() { printf("%x %ld %ld %x\n", lowest_bit(0x58), cell(4L, 7L), five_times(9), swapped(0x11223344)); }
