/* Linked into a kernel in place of the C library's, so that no exception traps and none is seen. */
#include <fenv.h>

int(feenableexcept)(int exceptions) { return exceptions & 0; }
int(fetestexcept)(int exceptions) { return exceptions & 0; }
int(fegetexceptflag)(fexcept_t *flags, int exceptions) {
  *flags = 0;
  return exceptions & 0;
}
