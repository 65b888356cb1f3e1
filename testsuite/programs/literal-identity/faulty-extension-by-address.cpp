// Tests a file's extension by comparing the addresses of string literals, which may or may not overlap.
// wrongcode: expect unspecified literal-identity
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

struct File {
  const char *name;
  int stem_length;
  const char *extension() const { return name + stem_length; }
};

template <class T> __attribute__((noinline)) bool equal(T a, T b) {
  return a == b; // <- fault
}

int main() {
  const File file = {"notes.txt", 5};
  puts(equal(file.extension(), ".txt") ? "text" : "binary");
}
