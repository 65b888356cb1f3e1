// Prints the retry budgets of two modules, which define the same inline member function differently.
// wrongcode: expect undefined-behavior odr
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

struct Policy {
  int retries() const { return 3; } // <- fault
};

int upload_budget(int files);

int main() {
  const Policy policy;
  printf("download %d, upload %d\n", policy.retries(), upload_budget(2));
}
