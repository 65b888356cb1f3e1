// Subtracts a baseline from each reading; the baseline is a restrict reference to the first of them.
// wrongcode: expect undefined-behavior restrict-overlap
// diverges with: --cc gcc-12 --flags=-O2
#include <cstdio>
#include <vector>

__attribute__((noinline)) void rebase(int *__restrict readings, int count, const int &__restrict baseline) {
  auto shift = [&](int i) {
    readings[i] -= baseline; // <- fault
  };
  for (int i = 0; i < count; i++)
    shift(i);
}

int main() {
  std::vector<int> readings = {40, 43, 47, 52, 58};
  volatile int first = 0;
  rebase(readings.data(), static_cast<int>(readings.size()), readings[first]);
  for (int reading : readings)
    std::printf("%d\n", reading);
}
