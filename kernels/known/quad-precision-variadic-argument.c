// Passes nine __float128 values to a variadic function: eight in registers, and the last on the stack.
// va_arg looks for all of them on the stack, so it finds the last one first.
//
// wrongcode: targets x86_64
#include <stdarg.h>

volatile __float128 wanted = 2.625, other = 7;

__attribute__((noinline)) double first_of(int count, ...) {
  va_list values;
  va_start(values, count);
  __float128 first = va_arg(values, __float128);
  va_end(values);
  return (double)first;
}

int main(void) {
  return first_of(9, wanted, other, other, other, other, other, other, other, other) != 2.625;
}
