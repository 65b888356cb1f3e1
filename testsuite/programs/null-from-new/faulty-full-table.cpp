// A class's operator new gives null when its table is full, without being noexcept.
// wrongcode: expect undefined-behavior null-from-new
// diverges with: --cc clang-19 --flags=-O2
#include <cstdio>

struct Timer {
  long deadline;
  static void *operator new(std::size_t);
};

static Timer table[1];
static int used;

__attribute__((noinline)) void *Timer::operator new(std::size_t) { return used < 1 ? &table[used++] : nullptr; } // <- fault

int main() {
  for (int i = 0; i < 2; i++)
    std::puts(new Timer ? "started" : "full");
}
