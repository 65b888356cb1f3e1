// Checks that each folder leads to the root, and runs a generator through its long cycle; both loops end.
#include <stdio.h>

struct Folder {
  const Folder *parent;
};

template <class Node> __attribute__((noinline)) bool is_rooted(const Node *node) {
  while (node->parent)
    node = node->parent;
  return true;
}

__attribute__((noinline)) bool returns_to(unsigned seed) {
  unsigned state = seed;
  do
    state = (state * 5 + 1) % (1u << 20);
  while (state != seed);
  return true;
}

int main() {
  Folder folders[4] = {{nullptr}, {&folders[0]}, {&folders[3]}, {&folders[1]}};
  int rooted = 0;
  for (const Folder &folder : folders)
    rooted += is_rooted(&folder);
  printf("%d rooted, %d\n", rooted, returns_to(7));
}
