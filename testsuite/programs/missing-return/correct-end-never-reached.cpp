// No return follows the switch, but every value that is passed has a case.
#include <stdio.h>

enum class Level { Note, Warning };

const char *name_of(Level level) {
  switch (level) {
  case Level::Note:
    return "note";
  case Level::Warning:
    return "warning";
  }
}

int main() { printf("%s %s\n", name_of(Level::Note), name_of(Level::Warning)); }
