#include <errno.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

static int is_mapped(uintptr_t address) {
  const int saved_errno = errno;
  unsigned char resident;
  const int found =
      mincore((void *)(address - address % (uintptr_t)sysconf(_SC_PAGESIZE)), 1, &resident) == 0;
  errno = saved_errno;
  return found;
}
