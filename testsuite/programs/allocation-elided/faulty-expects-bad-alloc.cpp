// Expects a huge allocation that it never uses to throw.
// wrongcode: expect unspecified allocation-elided
// diverges with: --cc clang-19 --flags=-O2
#include <cstdio>
#include <new>

int main() {
  try {
    delete[] new char[1ul << 58]; // <- fault
    std::puts("granted");
  } catch (const std::bad_alloc &) {
    std::puts("refused");
  }
}
