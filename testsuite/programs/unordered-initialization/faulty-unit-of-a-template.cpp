// A global's initialiser reads a variable template, which need not be initialised before it.
// wrongcode: expect unspecified unordered-initialization
#include <cstdio>
#include <cstdlib>

template <class Unit> int scale = std::atoi("1000") * sizeof(Unit);

int limit = 3 * scale<short>; // <- fault

int main() { std::printf("%d\n", limit); }
