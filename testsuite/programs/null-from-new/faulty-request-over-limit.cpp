// A replaced operator new gives null for a request that is too large, without being noexcept.
// wrongcode: expect undefined-behavior null-from-new
// diverges with: --cc clang-19 --flags=-O2
#include <cstdio>
#include <cstdlib>

__attribute__((noinline)) void *operator new(std::size_t size) {
  return size < 4096 ? std::malloc(size) : nullptr; // <- fault
}
void operator delete(void *block) noexcept { std::free(block); }

void *volatile table;

int main() {
  void *block = operator new(8192);
  table = block;
  std::puts(block ? "made" : "too large");
}
