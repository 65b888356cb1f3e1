#include "compare/test_frameworks.h"

#include <array>

namespace wrongcode {

bool saysThatNoTestRan(const Outcome &outcome) {
  struct Framework {
    std::string_view total;
    std::string_view none;
  };
  constexpr std::array<Framework, 3> frameworks = {{{"[==========] Running ", "0 tests "},
                                                    {"[doctest] test cases: ", "0 |"},
                                                    {"------\nRan ", "0 tests "}}};
  const std::string text = outcome.out.read() + outcome.err.read();
  size_t empty = 0;
  for (const auto &[total, none] : frameworks)
    for (size_t at = text.find(total); at != std::string::npos; at = text.find(total, at + 1), ++empty)
      if (!trim(std::string_view(text).substr(at + total.size())).starts_with(none))
        return false;
  return empty > 0;
}

} // namespace wrongcode
