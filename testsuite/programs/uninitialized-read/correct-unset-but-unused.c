// Converts lengths to millimetres; a factor that is left unset is copied with its struct, but never used.
#include <stdio.h>

struct lookup {
  int found, factor;
};

static void look_up(char unit, struct lookup *result) {
  result->found = unit == 'm';
  if (result->found)
    result->factor = 1000;
}

__attribute__((noinline)) int millimetres(int length, char unit) {
  struct lookup result;
  look_up(unit, &result);
  const struct lookup copy = result;
  return copy.found ? length * copy.factor : -1;
}

int main(void) {
  printf("%d %d\n", millimetres(14, 'm'), millimetres(14, 'y'));
  return 0;
}
