// What the reducer calls from copies of a kernel, to learn what a run does. Each answer is one line on
// standard error.
#include <stdio.h>

enum { MOST_PROBES = 1 << 20, LARGEST_INPUT = 4096, MOST_VALUES = 100000 };

const char *__asan_locate_address(const volatile void *address, char *name, size_t name_size, void **start,
                                  size_t *size) __attribute__((weak));

void wrongcode_reached(unsigned probe) {
  static char seen[MOST_PROBES];
  if (probe >= MOST_PROBES || !seen[probe])
    fprintf(stderr, "\nwrongcode-reached %u\n", probe);
  if (probe < MOST_PROBES)
    seen[probe] = 1;
}

// Whether this call is one to record: the first few, and then ever fewer.
int wrongcode_call(void) {
  static unsigned long calls;
  const unsigned long call = calls++;
  return call < 4 || (call <= 1024 && (call & (call - 1)) == 0);
}

// With a size of 0, all of the object that the address lies in.
__attribute__((no_sanitize_address)) void wrongcode_record(const volatile void *address,
                                                           unsigned long wanted) {
  void *start = (void *)address;
  size_t size = wanted;
  size_t i;
  if (size == 0 && __asan_locate_address)
    __asan_locate_address(address, NULL, 0, &start, &size);
  fprintf(stderr, "\nwrongcode-input %p %ld ", start, (long)((const volatile char *)address - (char *)start));
  for (i = 0; size <= LARGEST_INPUT && i < size; ++i)
    fprintf(stderr, "%02x", ((unsigned char *)start)[i]);
  fputc('\n', stderr);
}

static unsigned values;

void wrongcode_integer(unsigned long long value) {
  if (values++ < MOST_VALUES)
    fprintf(stderr, "\nwrongcode-value %llu\n", value);
}

void wrongcode_floating(double value) {
  if (values++ < MOST_VALUES)
    fprintf(stderr, "\nwrongcode-value %.17g\n", value);
}
