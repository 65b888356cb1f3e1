// Passes a member to a helper, which compares more characters than the member has.
// wrongcode: expect undefined-behavior member-overrun
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>
#include <string.h>

struct plate {
  char region[2], serial[4], note[6];
};

__attribute__((noinline)) void scan(void *plate) { memcpy(plate, "AB1234 lost", 12); }

static int is_wanted(const char *text) { return strncmp(text, "AB1234", 6) == 0; } // <- fault

int main(void) {
  struct plate plate;
  scan(&plate);
  puts(is_wanted(plate.region) ? "wanted" : "clear");
}
