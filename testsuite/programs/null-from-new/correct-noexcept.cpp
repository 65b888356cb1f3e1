// A class's operator new gives null when its table is full, and is noexcept.
// raises no question
// agrees with: --cc gcc-12 --flags=-O2
#include <cstdio>

struct Timer {
  long deadline;
  static void *operator new(std::size_t) noexcept;
};

static Timer table[1];
static int used;

void *Timer::operator new(std::size_t) noexcept { return used < 1 ? &table[used++] : nullptr; }

int main() {
  for (int i = 0; i < 2; i++)
    std::puts(new Timer ? "started" : "full");
}
