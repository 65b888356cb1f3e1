// Clears errno, asks malloc for too much, and reads errno, which POSIX says is then set.
// The compiler takes malloc to leave errno alone.
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>

volatile size_t wanted = SIZE_MAX - 65535;
void *volatile kept;

__attribute__((noinline)) int reserve(void **block, size_t bytes) {
  errno = 0;
  *block = malloc(bytes);
  return *block ? 0 : errno;
}

int main(void) {
  void *block;
  int status = reserve(&block, wanted);
  kept = block;
  if (kept || status != 0)
    return 0;
#if defined __FAST_MATH__ || defined __NO_MATH_ERRNO__
  return 77; // GCC then ignores errno for malloc too
#else
  return 1;
#endif
}
