// Gives each node of a path the depth of the node before it, plus two. The vector
// loop runs although its source and destination overlap.
#include <stdint.h>
struct node {
  uint32_t depth : 8;
};
__attribute__((noinline)) void descend(struct node *child, const struct node *parent, int n) {
  while (n-- > 0)
    (child++)->depth = (parent++)->depth + 2;
}
struct node path[41];
struct node *volatile root = path;
volatile int n = 40;
int main(void) {
  descend(root + 1, root, n);
  return path[40].depth != 80;
}
