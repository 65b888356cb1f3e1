// Takes arguments of several types, past those that fit in registers, from a list and from its copy.
// raises no question
#include <stdarg.h>
#include <stdio.h>

static double sum(const char *types, va_list values) {
  double total = 0;
  for (; *types; types++)
    total += *types == 'i'   ? va_arg(values, int)
             : *types == 'l' ? va_arg(values, long)
             : *types == 'p' ? *va_arg(values, const char *)
             : *types == 'L' ? (double)va_arg(values, long double)
                             : va_arg(values, double);
  return total;
}

static void report(const char *types, const char *format, ...) {
  va_list values, copy;
  va_start(values, format);
  va_copy(copy, values);
  printf("%g: ", sum(types, copy));
  vprintf(format, values);
  va_end(copy);
  va_end(values);
}

int main(void) {
  report("idpLl", "%c %g %s %Lg %ld\n", 'a', 0.5f, "b", 2.0L, 3L);
  report("iiiiiiiil", "%d %d %d %d %d %d %hd %u %lu\n", 1, 2, 3, 4, 5, 6, (short)7, 8u, 9ul);
  report("", "none\n");
}
