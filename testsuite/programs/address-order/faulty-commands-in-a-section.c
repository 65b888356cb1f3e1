// Lists commands in the order in which they lie in a section.
// wrongcode: expect unspecified address-order
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

#define COMMAND(name) __attribute__((used, section("commands"))) static const char *const name##_entry = #name
COMMAND(open);
COMMAND(save);
COMMAND(quit);
extern const char *const __start_commands[], *const __stop_commands[];

int main(void) {
  for (const char *const *command = __start_commands; command != __stop_commands; command++) // <- fault
    puts(*command);
}
