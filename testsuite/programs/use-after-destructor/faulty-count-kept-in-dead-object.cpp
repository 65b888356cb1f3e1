// Reads a counter that a destructor has updated, though the compiler may drop that store.
// wrongcode: expect undefined-behavior use-after-destructor
// diverges with: --cc gcc-12 --flags=-O2
#include <cstdio>
#include <cstdlib>
#include <new>

struct Lease {
  int returned = 0;
  ~Lease() { returned++; }
};

__attribute__((noinline)) void end(Lease *lease) { lease->~Lease(); }

int main() {
  Lease *lease = new (std::malloc(sizeof(Lease))) Lease;
  end(lease);
  std::printf("%d\n", lease->returned); // <- fault
  std::free(lease);
}
