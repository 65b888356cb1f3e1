// Prints the retry budgets of two modules; what they define differently has internal linkage.
#include <stdio.h>

namespace {
struct Policy {
  int retries() const { return 3; }
};
} // namespace

static inline int delay() { return 20; }
inline int with_first_try(int retries) { return retries + 1; }

int upload_budget(int files);

int main() {
  printf("download %d, upload %d\n", with_first_try(Policy().retries()) * delay(), upload_budget(2));
}
