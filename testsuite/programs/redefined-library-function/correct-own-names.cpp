// Has functions with the C library's names, but in a namespace and a class.
// raises no question
#include <cstdio>

namespace board {
int abs(int value) { return value < 0 ? -value : value; }
} // namespace board

struct Screen {
  int puts(const char *text) { return std::printf("[%s]\n", text); }
};

int main() { std::printf("%d\n", board::abs(-5) + Screen().puts("on")); }
