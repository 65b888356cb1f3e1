// Counts sold tickets in callbacks that use a may_alias type, the unsigned twin, and a struct's first member.
#include <stdio.h>

#define CONTEXT(type, pointer) (*(type *)(pointer))
typedef long long __attribute__((may_alias)) any_count;

struct show {
  long sold;
  double price;
};

static void on_sale(void *context) { CONTEXT(any_count, context) = 4; }
static void on_group(void *context) { CONTEXT(unsigned long, context) += 10; }
static void on_refund(void *context) { CONTEXT(long, context) -= 1; }

int main(void) {
  struct show show = {0, 12.5};
  void *volatile context = &show;
  on_sale(context);
  on_group(context);
  on_refund(context);
  printf("%ld seats, %g\n", show.sold, show.sold * show.price);
  return 0;
}
