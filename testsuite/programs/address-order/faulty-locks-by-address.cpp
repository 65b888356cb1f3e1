// Takes named locks in the order of their addresses, and logs that order.
// wrongcode: expect unspecified address-order
// diverges with: --cc gcc-12 --flags=-O2
#include <cstdio>
#include <set>

struct Lock {
  const char *name;
};

Lock disk{"disk"}, network{"network"}, screen{"screen"}, audio{"audio"};

int main() {
  const std::set<Lock *> wanted = {&screen, &disk, &audio, &network}; // <- fault
  for (const Lock *lock : wanted)
    std::puts(lock->name);
}
