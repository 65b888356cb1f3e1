// Overrides a page margin through const_cast, though the settings were defined const.
// wrongcode: expect undefined-behavior const-modification
// diverges with: --cc clang-19 --flags=-O2
#include <stdio.h>

struct Page {
  int width, margin;
};

template <class T> void override_with(const T &setting, T value) {
  const_cast<T &>(setting) = value; // <- fault
}

static const Page letter = {612, 72};

int main() {
  override_with(letter.margin, 36);
  printf("%d\n", letter.width - 2 * letter.margin);
}
