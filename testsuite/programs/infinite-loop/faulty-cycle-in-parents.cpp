// Checks that each folder leads to the root; two are each other's parent, so one walk never ends.
// wrongcode: expect undefined-behavior infinite-loop
// diverges with: --cc clang-19 --flags=-O2 --timeout 1
#include <stdio.h>

struct Folder {
  const Folder *parent;
};

template <class Node> __attribute__((noinline)) bool is_rooted(const Node *node) {
  while (node->parent) // <- fault
    node = node->parent;
  return true;
}

int main() {
  Folder folders[4] = {{nullptr}, {&folders[0]}, {&folders[3]}, {&folders[2]}};
  int rooted = 0;
  for (const Folder &folder : folders)
    rooted += is_rooted(&folder);
  printf("%d rooted\n", rooted);
}
