// Initialisers use earlier globals, a function's static, and only the address of a later global.
// raises no question
#include <cstdio>
#include <cstdlib>
#include <string>

template <class Unit> int scale() {
  static const int value = std::atoi("1000") * sizeof(Unit);
  return value;
}

extern std::string suffix;
inline std::string prefix = "up to ";
int limit = 3 * scale<short>();
std::string labels[2] = {prefix + std::to_string(limit), prefix};
struct Footer {
  explicit Footer(const std::string &text) : text(&text) {}
  const std::string *text;
} footer(suffix);
std::string suffix = labels[1] + "date";

int main() { std::printf("%s, %s\n", labels[0].c_str(), footer.text->c_str()); }
