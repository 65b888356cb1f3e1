// Counts the batches of a job, whose size depends on whether the build is optimised.
// wrongcode: expect unspecified build-dependent
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

struct Tuning {
#ifdef __OPTIMIZE__ // <- fault
  static constexpr int batch = 64;
#else
  static constexpr int batch = 8;
#endif
};

template <class Config> int batches(int items) { return (items + Config::batch - 1) / Config::batch; }

int main() { printf("%d batches\n", batches<Tuning>(1000)); }
